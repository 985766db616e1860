import re
import time
from collections import Counter

from tests.server.collectors.fakes.platform import SECRET, FakePlatform, Refusal, seconds_of, stamp

WEEK = 7 * 86_400
PROBLEMS = "https://api.twitter.com/2/problems"


def _invalid(message):
    return Refusal(400, {"errors": [{"message": message}], "type": f"{PROBLEMS}/invalid-request"})


def _missing(kind, value):
    problem = {"title": "Not Found Error", "type": f"{PROBLEMS}/resource-not-found"}
    return {"value": value, "resource_id": value, "resource_type": kind, "parameter": "ids", **problem}


def _words(text):
    return " ".join(["", *re.findall(r"[a-z0-9]+", text.lower()), ""])


def _root(post):
    return _root(post.reply_to) if post.reply_to else post


class FakeX(FakePlatform):
    name = "x"
    search_path, reposts_path, feed_path, lookup_path = "search", "retweeted_by", "/tweets", "/2/tweets"
    has_archive = True
    new_names = False  # as in the schema since version 2.167
    billed = 0  # thousandths of a dollar

    @property
    def env(self):
        return {"FACTLIGHT_X_URL": self.url, "FACTLIGHT_X_BEARER_TOKEN": SECRET}

    def rate_limit_headers(self, seconds):
        return {"x-rate-limit-remaining": 0, "x-rate-limit-reset": int(time.time() + seconds)}

    def account_id(self, author):
        return str(7000 + author)

    def ref(self, author):
        return f"x:@user{author}"

    def post_id(self, post):
        return str((int(post.at * 1000) - 1288834974657 << 22) + post.number)

    def _named(self, name):
        return name.replace("retweet", "repost").replace("tweet", "post") if self.new_names else name

    def _user(self, author):
        self.billed += 10
        return {
            "id": self.account_id(author),
            "name": f"User {author}",
            "username": f"user{author}",
            "created_at": stamp(1.4e9),
            "protected": author in self.hidden_authors,
            "verified": False,
            "public_metrics": {
                "followers_count": 100 + author,
                "following_count": 50,
                "listed_count": 0,
                self._named("tweet_count"): 900,
            },
        }

    def _tweet(self, post):
        self.billed += 5
        urls = [{"start": 0, "end": 23, "url": "https://t.co/a", "expanded_url": link} for link in post.links]
        counts = {
            self._named("retweet_count"): len(post.reposters),
            "reply_count": len(self.replies_to(post)),
        }
        tweet = {
            "id": self.post_id(post),
            self._named("edit_history_tweet_ids"): [self.post_id(p) for p in (post, post.edited_into) if p],
            "author_id": self.account_id(post.author),
            "conversation_id": self.post_id(_root(post)),
            "created_at": stamp(int(post.at)),
            "text": post.text,
            "public_metrics": counts
            | {"like_count": len(post.likers), "impression_count": 0, "bookmark_count": 0},
            **({"entities": {"urls": urls}} if urls else {}),
        }
        if post.reply_to:
            tweet[self._named("referenced_tweets")] = [
                {"type": "replied_to", "id": self.post_id(post.reply_to)}
            ]
            tweet["in_reply_to_user_id"] = self.account_id(post.reply_to.author)
        return tweet

    def visible(self):
        return [post for post in super().visible() if post.author not in self.hidden_authors]

    def _matching(self, query, reach):
        now = time.time()
        start = seconds_of(query.get("start_time"), now - (WEEK if reach == "recent" else 30 * 86_400))
        end = seconds_of(query.get("end_time"), now - 30)
        if reach == "all" and not self.has_archive:
            raise Refusal(403, {"title": "Client Forbidden", "type": f"{PROBLEMS}/client-forbidden"})
        if (
            start >= end
            or end > now - 10
            or (reach == "recent" and start < now - WEEK)
            or len(query["query"]) > 512
        ):
            raise _invalid("Invalid 'start_time', 'end_time' or 'query'")
        posts = [post for post in self.visible() if start <= post.at < end]
        if link := re.fullmatch(r'url:"([^"]+)" -is:retweet', query["query"]):
            words = _words(link[1])
            return (
                start,
                end,
                [p for p in posts if any(words in _words(s) for s in [*p.links, p.found_by or ""])],
            )
        operators = dict(term.split(":") for term in query["query"].split())
        thread = [post for post in posts if self.post_id(_root(post)) == operators["conversation_id"]]
        if parent := operators.get("in_reply_to_tweet_id"):
            thread = [post for post in thread if post.reply_to and self.post_id(post.reply_to) == parent]
        return start, end, thread

    def _page(self, items, render, query, least):
        size, start = int(query["max_results"]), int(query.get("next_token", 0))
        if not least <= size <= 100:
            raise _invalid("Invalid 'max_results'")
        data = [render(item) for item in items[start : start + size]]
        more = {"next_token": str(start + size)} if start + size < len(items) else {}
        return {**({"data": data} if data else {}), "meta": {"result_count": len(data), **more}}

    def _counts(self, query, reach):
        start, end, posts = self._matching(query, reach)
        self.billed += 5 if reach == "recent" else 10
        step = {"minute": 60, "hour": 3600, "day": 86_400}[query["granularity"]]
        counts = Counter(int(post.at // step * step) for post in posts)
        data = [
            {
                "start": stamp(max(t, start)),
                "end": stamp(min(t + step, end)),
                self._named("tweet_count"): counts[t],
            }
            for t in range(int(start // step * step), int(end), step)
        ]
        return {"data": data, "meta": {self._named("total_tweet_count"): len(posts)}}

    def _lookup(self, ids, known, render, kind):
        if not all(re.fullmatch(r"[0-9]{1,19}", value) for value in ids) or len(ids) > 100:
            raise _invalid("The `ids` query parameter value does not match ^[0-9]{1,19}$")
        data = [render(known[value]) for value in ids if value in known]
        errors = [_missing(kind, value) for value in ids if value not in known]
        return {name: items for name, items in (("data", data), ("errors", errors)) if items}

    def answer(self, request):
        if request.headers.get("authorization") != f"Bearer {SECRET}":
            raise Refusal(401, {"title": "Unauthorized", "type": "about:blank", "status": 401})
        query = request.query
        posts = {self.post_id(post): post for post in self.visible()}
        users = {self.account_id(a): a for a in range(1, 3000) if a not in self.deleted_authors}
        match request.path.strip("/").split("/")[1:]:
            case ["tweets", "counts", reach]:
                return self._counts(query, reach)
            case ["tweets", "search", reach]:
                return self._page(self._matching(query, reach)[2], self._tweet, query, 10)
            case ["tweets"]:
                return self._lookup(query["ids"].split(","), posts, self._tweet, "tweet")
            case ["tweets", post_id, "retweeted_by"]:
                return self._page(posts[post_id].reposters, self._user, query, 1)
            case ["users"]:
                return self._lookup(query["ids"].split(","), users, self._user, "user")
            case ["users", user_id, "tweets"]:
                own = [post for post in posts.values() if post.author == users[user_id]]
                return self._page([p for p in own if not (p.repost_of or p.reply_to)], self._tweet, query, 5)
            case ["users", *_, name]:
                name = name.replace("XDevelopers", "user1")
                author = users.get(self.account_id(int(name[4:])) if name.startswith("user") else name)
                return {"data": self._user(author)} if author else {"errors": [_missing("user", name)]}
        raise Refusal(404, {"title": "Not Found"})
