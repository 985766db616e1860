"""Bluesky, through atproto. Only search needs a login."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, timedelta
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from ml.records import AccountInput, Kind
from server.collectors.base import Batch, Collector, Json, Post, kinds_present, parse_each
from server.collectors.faults import PlatformError
from server.collectors.oldest_first import oldest_first

if TYPE_CHECKING:
    from server.collectors.bluesky_client import BlueskyClient

PAGE = 100
FEED_PAGES = 3
EPOCH = datetime.fromtimestamp(0, UTC)


def _hidden(profile: Json) -> bool:
    """The owner has asked not to be shown to people who are not logged in."""
    return any(label["val"] == "!no-unauthenticated" for label in profile.get("labels") or ())


def parse_account(profile: Json) -> AccountInput | None:
    if _hidden(profile):
        return None
    detailed = "followersCount" in profile
    return AccountInput(
        id=profile["did"],
        platform="bluesky",
        handle=None if profile["handle"] == "handle.invalid" else profile["handle"],
        followers=profile.get("followersCount"),
        following=profile.get("followsCount"),
        posts=profile.get("postsCount"),
        verified=profile.get("verification", {}).get("verifiedStatus") == "valid" if detailed else None,
        created_at=profile.get("createdAt"),
    )


def _links(record: Json) -> list[str]:
    embed = record.get("embed", {})
    card = embed.get("media", embed).get("external")
    features = [feature for facet in record.get("facets") or () for feature in facet["features"]]
    links = [feature["uri"] for feature in features if feature["$type"].endswith("#link")]
    return list(dict.fromkeys(links + ([card["uri"]] if card else [])))


def _sorted_at(view: Json) -> datetime:
    """Bluesky orders by the earlier of the time that the author claims and the time that it saw the post."""
    indexed = datetime.fromisoformat(view["indexedAt"])
    try:
        return min(datetime.fromisoformat(view["record"]["createdAt"]), indexed)
    except (KeyError, ValueError, TypeError):
        return indexed


def parse_post(view: Json) -> Post | None:
    if (author := parse_account(view["author"])) is None:
        return None
    record = view["record"]
    thread = [record["reply"][end]["uri"] for end in ("parent", "root")] if "reply" in record else []
    own_thread = all(uri.startswith(f"at://{author.id}/") for uri in thread)
    return Post(
        id=view["uri"],
        locator=view["uri"],
        author=author,
        kind="post" if own_thread else "reply",
        created_at=_sorted_at(view),
        text=record["text"],
        links=_links(record),
        parent_id=thread[0] if thread else None,
        reactions=kinds_present(view.get("repostCount"), view.get("replyCount"), view.get("likeCount")),
    )


def parse_feed_item(account: AccountInput, item: Json) -> Post | None:
    post = parse_post(item["post"])
    if post and item.get("reason", {}).get("$type", "").endswith("#reasonRepost"):
        return post.reposted(account, item["reason"]["indexedAt"])
    return post if post and post.author.id == account.id else None


def _stamp(milliseconds: int | None) -> str | None:
    if milliseconds is None:
        return None
    moment = EPOCH + timedelta(milliseconds=milliseconds)
    return moment.isoformat(timespec="milliseconds").replace("+00:00", "Z")


class BlueskyCollector(Collector):
    name = "bluesky"
    title = "Bluesky"
    questions = {  # noqa: RUF012
        "bluesky_handle": "Your handle, such as name.bsky.social",
        "bluesky_password": "An app password (Settings > Privacy and security > App passwords)",
    }
    terms = "Bluesky is told each link that you collect, under your login."
    posts_per_lookup = 25

    @cached_property
    def _client(self) -> "BlueskyClient":
        from server.collectors.bluesky_client import BlueskyClient

        return BlueskyClient(self.settings, self.context.home)

    def needs(self) -> str | None:
        if self.settings.bluesky_handle and self.settings.bluesky_password:
            return None
        return (
            "Searching Bluesky needs a free login. Run `factlight connect bluesky`, or set "
            "FACTLIGHT_BLUESKY_HANDLE and FACTLIGHT_BLUESKY_PASSWORD (an app password)."
        )

    def search(self, url: str, place: Json) -> Iterator[Batch]:
        def fetch(since: int | None, until: int | None) -> tuple[list[Post], list[int]]:
            reply = self._client.search(
                q="*", url=url, sort="latest", limit=PAGE, since=_stamp(since), until=_stamp(until)
            )
            times = parse_each(lambda v: (_sorted_at(v) - EPOCH) // timedelta(milliseconds=1), reply["posts"])
            return parse_each(parse_post, reply["posts"]), times if reply.get("cursor") else []

        return oldest_first(fetch, place)

    def profiles(self, account_ids: Sequence[str]) -> list[AccountInput]:
        reply = self._client.ask("app.bsky.actor.getProfiles", actors=list(account_ids))
        return parse_each(parse_account, reply["profiles"])

    def reactions(self, post: Post, kind: Kind) -> list[Post]:
        def reaction(profile: Json, created_at: Any = None) -> Post | None:
            author = parse_account(profile)
            return post.reaction(kind, author, created_at) if author else None

        if kind == "repost":
            reply = self._client.ask("app.bsky.feed.getRepostedBy", uri=post.locator, limit=PAGE)
            return parse_each(reaction, reply["repostedBy"])
        if kind == "like":
            reply = self._client.ask("app.bsky.feed.getLikes", uri=post.locator, limit=PAGE)
            return parse_each(lambda like: reaction(like["actor"], like["indexedAt"]), reply["likes"])
        reply = self._client.ask("app.bsky.feed.getPostThread", uri=post.locator, depth=1, parentHeight=0)
        replies = parse_each(lambda node: parse_post(node["post"]), reply["thread"].get("replies"))
        return [answer.answering(post) for answer in sorted(replies, key=lambda p: p.moment)[:PAGE]]

    def account(self, name: str) -> tuple[AccountInput, str]:
        try:
            found = self._client.ask("app.bsky.actor.getProfiles", actors=[name.removeprefix("@")])[
                "profiles"
            ]
        except PlatformError as error:
            raise (self.no_such_account() if error.status == 400 else error) from None
        if not found:
            raise self.no_such_account()
        if (account := parse_account(found[0])) is None:
            raise PlatformError("This Bluesky account has asked not to be shown outside Bluesky.")
        return account, account.id

    def feed(self, account: AccountInput, locator: str, place: Json) -> Iterator[list[Post]]:
        while place.setdefault("pages", 0) < FEED_PAGES:
            reply = self._client.ask(
                "app.bsky.feed.getAuthorFeed", actor=locator, limit=PAGE, cursor=place.get("cursor")
            )
            posts = parse_each(partial(parse_feed_item, account), reply["feed"])
            place["cursor"] = reply.get("cursor")
            place["pages"] = place["pages"] + 1 if place["cursor"] else FEED_PAGES
            yield posts

    def lookup(self, locators: Sequence[str]) -> dict[str, Post | None]:
        views = self._client.ask("app.bsky.feed.getPosts", uris=list(locators))["posts"]
        present = {view["uri"] for view in views}
        gone: dict[str, Post | None] = {uri: None for uri in locators if uri not in present}
        return gone | dict(parse_each(lambda view: (view["uri"], parse_post(view)), views))

    def close(self) -> None:
        if "_client" in vars(self):
            self._client.close()
