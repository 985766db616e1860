"""Bluesky. Nothing needs a login, but with one, links are sought in its own search."""

from collections.abc import Collection, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import UTC, datetime
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from ml.schema.inputs import AccountInput
from ml.schema.values import Kind
from server.collectors.backlinks import REPOSTS, Backlinks, Record
from server.collectors.base import Collector, Findings, Json, PlatformPost, parse_each
from server.collectors.bluesky_replies import parse_account, parse_feed_item, parse_post, time_in_key
from server.collectors.bluesky_search import PAGE, through_index, through_search
from server.collectors.faults import OptedOut, PlatformError, RateLimited, Unavailable
from server.collectors.spellings import StoryLink

if TYPE_CHECKING:
    from server.collectors.bluesky_client import BlueskyClient
    from server.collectors.bluesky_opt_outs import OptOuts

HOME = "https://bsky.app"
FEED_PAGES = 3
REPOST_PAGES = 5


class BlueskyCollector(Collector):
    name = "bluesky"
    title = "Bluesky"
    questions = {  # noqa: RUF012
        "bluesky_handle": "Your handle, such as name.bsky.social",
        "bluesky_password": "An app password (Settings > Privacy and security > App passwords)",
    }
    terms = "With a login, Bluesky's own search is used, and is told each link that you collect."
    posts_per_lookup = 25

    @cached_property
    def _client(self) -> "BlueskyClient":
        from server.collectors.bluesky_client import BlueskyClient

        return BlueskyClient(self.settings, self.context.home)

    @cached_property
    def _opt_outs(self) -> "OptOuts":
        from server.collectors.bluesky_opt_outs import OptOuts

        return OptOuts(self.settings, self.context.allow_loopback)

    @cached_property
    def _index(self) -> Backlinks | None:
        return None if self.settings.backlinks_url == "off" else Backlinks(self.settings)

    def is_connected(self) -> bool:
        return bool(self.settings.bluesky_handle and self.settings.bluesky_password)

    def needs(self) -> str | None:
        if self.is_connected() or self._index:
            return None
        return (
            "With the backlink index off, searching Bluesky needs a free login. Run `factlight connect "
            "bluesky`, or set FACTLIGHT_BLUESKY_HANDLE and FACTLIGHT_BLUESKY_PASSWORD (an app password)."
        )

    def learns(self) -> str:
        index = f"a public index of Bluesky posts ({urlsplit(self.settings.backlinks_url).hostname})"
        if self._index and not self.is_connected():
            return f"The link is sent to {index}, unless Watch has seen it. Bluesky learns who shared it."
        reposts = f" Reposts are looked up in {index}, which learns which posts were found."
        return f"The link is sent to Bluesky, under this server's login.{reposts if self._index else ''}"

    def search(self, link: StoryLink, place: Json) -> Iterator[Findings]:
        if self._index and not self.is_connected():
            return through_index(self._index, self._client, link, place)
        return through_search(self._client, link, place)

    def opted_out(self, account_ids: Collection[str]) -> set[str]:
        """An account whose own server gives no answer is left out too."""
        with ThreadPoolExecutor(4) as pool:
            answers = zip(account_ids, pool.map(self._opt_outs.has_opted_out, account_ids), strict=True)
            return {did for did, answer in answers if answer is not False}

    def profiles(self, account_ids: Sequence[str]) -> list[AccountInput]:
        reply = self._client.ask("app.bsky.actor.getProfiles", actors=list(account_ids))
        return parse_each(parse_account, reply["profiles"])

    def reactions(self, post: PlatformPost, kind: Kind) -> list[PlatformPost]:
        def reaction(profile: Json, created_at: Any = None) -> PlatformPost | None:
            author = parse_account(profile)
            return post.reaction(kind, author, created_at) if author else None

        if kind == "repost":
            return self._timed_reposts(post) or parse_each(reaction, self._first_reposters(post))
        if kind == "like":
            reply = self._client.ask("app.bsky.feed.getLikes", uri=post.locator, limit=PAGE)
            return parse_each(lambda like: reaction(like["actor"], like["indexedAt"]), reply["likes"])
        reply = self._client.ask("app.bsky.feed.getPostThread", uri=post.locator, depth=1, parentHeight=0)
        replies = parse_each(lambda node: parse_post(node["post"]), reply["thread"].get("replies"))
        return [answer.answering(post) for answer in sorted(replies, key=lambda p: p.moment)[:PAGE]]

    def _timed_reposts(self, post: PlatformPost) -> list[PlatformPost]:
        """The first reposts. Only the index says when they were made; Bluesky lists the newest, untimed."""
        records: list[Record] = []
        if self._index:
            try:
                records, _ = self._index.oldest(post.locator, REPOSTS)
            except PlatformError:
                self._index.close()
                self._index = None  # one volunteer's server must not hold up the rest
        dids = list(dict.fromkeys(record.did for record in records))
        authors = {author.id: author for author in (self.profiles(dids) if dids else ())}

        def repost(record: Record) -> PlatformPost:
            with suppress(ValueError, OverflowError, OSError):
                if (at := time_in_key(record.rkey) or 0) >= post.moment:  # an author chooses a record's key
                    return post.reaction("repost", authors[record.did], datetime.fromtimestamp(at, UTC))
            return post.reaction("repost", authors[record.did])

        return parse_each(repost, records)

    def _first_reposters(self, post: PlatformPost) -> list[Json]:
        newest_first, cursor = [], None
        for _ in range(REPOST_PAGES):
            reply = self._client.ask(
                "app.bsky.feed.getRepostedBy", uri=post.locator, limit=PAGE, cursor=cursor
            )
            newest_first += reply["repostedBy"]
            if not (cursor := reply.get("cursor")):
                break
        return newest_first[::-1][:PAGE]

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
            raise OptedOut("This Bluesky account has asked not to be shown outside Bluesky.", found[0]["did"])
        self._refuse_if_opted_out(account.id)
        return account, account.id

    def _refuse_if_opted_out(self, did: str) -> None:
        """Where the directory is out of reach, as behind a firewall, a named account can still be read."""
        try:
            answer = self._opt_outs.has_opted_out(did)
        except RateLimited:
            raise
        except PlatformError:
            return
        if answer is None:
            raise Unavailable("This Bluesky account's own server did not say whether it has opted out.")
        if answer:
            raise OptedOut("This Bluesky account has opted out of recommendations, so it is not scored.", did)

    def _is_known_to_opt_out(self, did: str) -> bool:
        """A doubt removes no stored post."""
        with suppress(PlatformError):
            return bool(self._opt_outs.has_opted_out(did))
        return False

    def feed(self, account: AccountInput, locator: str, place: Json) -> Iterator[list[PlatformPost]]:
        while place.setdefault("pages", 0) < FEED_PAGES:
            reply = self._client.ask(
                "app.bsky.feed.getAuthorFeed", actor=locator, limit=PAGE, cursor=place.get("cursor")
            )
            posts = parse_each(partial(parse_feed_item, account), reply["feed"])
            place["cursor"] = reply.get("cursor")
            place["pages"] = place["pages"] + 1 if place["cursor"] else FEED_PAGES
            yield posts

    def lookup(self, locators: Sequence[str]) -> dict[str, PlatformPost | None]:
        views = self._client.ask("app.bsky.feed.getPosts", uris=list(locators))["posts"]
        present = {view["uri"] for view in views}
        gone: dict[str, PlatformPost | None] = {uri: None for uri in locators if uri not in present}
        found = dict(parse_each(lambda view: (view["uri"], parse_post(view)), views))
        authors = [post.author.id for post in found.values() if post]
        left = {did for did in authors if self._is_known_to_opt_out(did)}
        return gone | {uri: None if post and post.author.id in left else post for uri, post in found.items()}

    def probe(self) -> None:
        account, feed = self.account("bsky.app")
        self._opt_outs.has_opted_out(account.id)  # raises the directory's fault, which `account` lets pass
        for item in self._client.ask("app.bsky.feed.getAuthorFeed", actor=feed, limit=5)["feed"]:
            parse_feed_item(account, item)
        if self.is_connected():
            for view in self._client.search(q=HOME, url=HOME, limit=5)["posts"]:
                parse_post(view)

    def close(self) -> None:
        for connection in filter(None, map(vars(self).get, ("_client", "_index", "_opt_outs"))):
            connection.close()
