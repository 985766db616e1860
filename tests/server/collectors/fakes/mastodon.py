import re
import time
from html import escape

from tests.server.collectors.fakes.platform import SECRET, FakePlatform, Refusal, stamp

NOT_FOUND = 404, {"error": "Not Found"}


def _id(post):
    return (int(post.at * 1000) << 16) + post.number


def _words(text):
    return set(re.findall(r"\w+(?:\.\w+)*", text.lower()))


def _matches(query, link):
    """A phrase is compared with the link as one token, and a bare term with its words."""
    return query.strip('"').lower() == link.lower() if '"' in query else _words(query) <= _words(link)


class FakeMastodon(FakePlatform):
    name = "mastodon"
    search_path, reposts_path, feed_path, lookup_path = "search", "reblogged_by", "/statuses", "v1/statuses"
    trending = False
    has_text_search = True
    claimed_host = None  # set, it passes its accounts off as another server's
    accounts_at = None  # set, it is only a domain, whose accounts live on that server
    handles_at = None  # the domain that its accounts' handles use

    @property
    def env(self):
        return {"FACTLIGHT_MASTODON_URL": self.url, "FACTLIGHT_MASTODON_TOKEN": SECRET}

    def rate_limit_headers(self, seconds):
        return {"x-ratelimit-remaining": 0, "x-ratelimit-reset": stamp(time.time() + seconds)}

    def account_id(self, author):
        return f"http://{self.claimed_host or self.host}/users/user{author}"

    def ref(self, author):
        return f"mastodon:user{author}@{self.host}"

    def post_id(self, post):
        return f"{self.account_id(post.author)}/statuses/{_id(post)}"

    def _account(self, author):
        return {
            "id": str(author),
            "username": f"user{author}",
            "acct": f"user{author}",
            "locked": False,
            "created_at": stamp(1.7e9),
            "url": f"{self.url}/@user{author}",
            "uri": self.account_id(author),
            "followers_count": 100 + author,
            "following_count": 50,
            "statuses_count": 900,
        }

    def _status(self, post):
        anchors = "".join(f' <a href="{escape(link)}"><span>{escape(link)}</span></a>' for link in post.links)
        tag = f'<a href="{self.url}/tags/news" class="mention hashtag" rel="tag">#<span>news</span></a>'
        return {
            "id": str(_id(post)),
            "created_at": stamp(post.at),
            "in_reply_to_id": post.reply_to and str(_id(post.reply_to)),
            "in_reply_to_account_id": post.reply_to and str(post.reply_to.author),
            "visibility": "private" if post.private or post.author in self.hidden_authors else "public",
            "uri": self.post_id(post),
            "replies_count": len(self.replies_to(post)),
            "reblogs_count": len(post.reposters),
            "favourites_count": len(post.likers),
            "content": "" if post.repost_of else f"<p>{escape(post.text)}{anchors}</p><p>{tag}</p>",
            "reblog": post.repost_of and self._status(post.repost_of),
            "account": self._account(post.author),
            "card": None,
        }

    def _find(self, status_id):
        for post in self.visible():
            if str(_id(post)) == status_id:
                return post
        raise Refusal(*NOT_FOUND)

    def answer(self, request):
        query = request.query
        limit = min(int(query.get("limit", 20)), 40)
        match request.path.strip("/").split("/"):
            case [".well-known", "webfinger"] if self.accounts_at:
                user = query["resource"].removeprefix("acct:").partition("@")[0]
                return {"links": [{"rel": "self", "href": f"{self.accounts_at.url}/users/{user}"}]}
            case [".well-known", "webfinger"] if query["resource"].partition("@")[2] == self.handles_at:
                return {"links": [{"rel": "self", "href": f"{self.url}/users/someone"}]}
            case _ if self.accounts_at:
                pass
            case ["api", "v2", "search"]:
                if request.headers.get("authorization") != f"Bearer {SECRET}":
                    raise Refusal(401, {"error": "The access token is invalid"})
                hits = [
                    p
                    for p in self.visible()
                    if self.has_text_search
                    and any(_matches(query["q"], s) for s in [*p.links, p.found_by or ""])
                ]
                page = hits[int(query.get("offset", 0)) :][:limit]
                return {"accounts": [], "hashtags": [], "statuses": [self._status(post) for post in page]}
            case ["api", "v1", "timelines", "link"] if self.trending:
                hits = [
                    p for p in self.visible() if query["url"] in p.links and _id(p) > int(query["min_id"])
                ]
                return [self._status(post) for post in hits[-limit:]]
            case ["api", "v1", "accounts", "lookup"]:
                author = int("".join(filter(str.isdigit, query["acct"])) or 0)
                if author and author not in self.deleted_authors:
                    return self._account(author)
            case ["api", "v1", "accounts", author]:
                return self._account(int(author))
            case ["api", "v1", "accounts", author, "statuses"]:
                before = int(query.get("max_id", 2**63))
                own = [post for post in self.visible() if post.author == int(author) and _id(post) < before]
                return [self._status(post) for post in own[:limit]]
            case ["api", "v1", "statuses"] if len(request.lists["id[]"]) <= 20:
                asked = [post for post in self.visible() if str(_id(post)) in request.lists["id[]"]]
                return [self._status(post) for post in asked if post.author not in self.limited_authors]
            case ["api", "v1", "statuses", status_id]:
                return self._status(self._find(status_id))
            case ["api", "v1", "statuses", status_id, "context"]:
                replies = self.replies_to(self._find(status_id))
                return {"ancestors": [], "descendants": [self._status(reply) for reply in replies]}
            case ["api", "v1", "statuses", status_id, "reblogged_by"]:
                return [self._account(author) for author in self._find(status_id).reposters]
            case ["api", "v1", "statuses", status_id, "favourited_by"]:
                return [self._account(author) for author in self._find(status_id).likers]
        raise Refusal(*NOT_FOUND)
