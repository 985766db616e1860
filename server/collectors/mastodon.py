"""Mastodon, through Mastodon.py. Links are sought on the operator's server, and accounts on their own."""

import re
from collections.abc import Iterator, Sequence
from math import inf
from typing import TYPE_CHECKING
from urllib.parse import quote, urlsplit

from ml.inputs.urls import valid_url
from ml.schema.inputs import AccountInput
from ml.schema.values import Kind
from server.collectors.base import CUT_SHORT, Collector, Findings, Json, PlatformPost, parse_each
from server.collectors.faults import PlatformError
from server.collectors.mastodon_replies import parse_account, parse_post
from server.collectors.spellings import StoryLink

if TYPE_CHECKING:
    from server.collectors.mastodon_client import MastodonServer

PAGE = 40
FEED_PAGES = 5
SEARCH_PAGES = 25


def _domain(url: str) -> str:
    return urlsplit(url).netloc.lower()


def _queries(link: StoryLink) -> list[str]:
    """A phrase matches a link only as one whole token. Its bare words also find it with share tags."""
    spellings = link.spellings()
    phrases = ['"{}"'.format(url.replace('"', "%22")) for url in spellings]
    pages = (urlsplit(url) for url in spellings if url != link.as_shared)
    # A colon or a quotation mark would be read as a search operator.
    words = (
        re.sub('[:"]', "/", f"{page.netloc}{page.path.rstrip('/')}/{page.query}").rstrip("/")
        for page in pages
    )
    return [*phrases, *dict.fromkeys(words)]


class MastodonCollector(Collector):
    name = "mastodon"
    title = "Mastodon"
    questions = {  # noqa: RUF012
        "mastodon_url": "The server to search, such as mastodon.social",
        "mastodon_token": "An access token with the read scope (without one, only trending links are found)",
    }
    terms = "The server is told each link that you collect, and knows only part of Mastodon."
    posts_per_lookup = 20
    _servers: "dict[tuple[str, bool], MastodonServer] | None" = None

    def needs(self) -> str | None:
        if self.settings.mastodon_url:
            return None
        return (
            "Searching Mastodon needs a server to ask. Run `factlight connect mastodon`, or set "
            "FACTLIGHT_MASTODON_URL and, to find more than trending links, FACTLIGHT_MASTODON_TOKEN."
        )

    def _server(self, base_url: str, *, named_by_caller: bool = False) -> "MastodonServer":
        from server.collectors.mastodon_client import MastodonServer

        own = not named_by_caller and base_url == self.settings.mastodon_url
        self._servers = self._servers or {}
        if (base_url, own) not in self._servers:
            self._servers[base_url, own] = MastodonServer(base_url, self.context, own=own)
        return self._servers[base_url, own]

    @staticmethod
    def _posts(server: "MastodonServer", statuses: Sequence[Json]) -> list[PlatformPost]:
        return parse_each(lambda s: parse_post(s, server.base_url, _domain(server.base_url)), statuses)

    def learns(self) -> str:
        server = _domain(self.settings.mastodon_url or "") or "the Mastodon server that you connect"
        return f"The link is sent to {server}. The sharers' own servers learn that their posts were read."

    def search(self, link: StoryLink, place: Json) -> Iterator[Findings]:
        server = self._server(self.settings.mastodon_url or "")
        if self.settings.mastodon_token:
            yield from self._search_text(server, link, place)
        for url in link.spellings():
            try:
                yield from self._read_link_timeline(server, url, place)
                return
            except PlatformError as error:
                if error.status not in (401, 403, 404, 422):
                    raise
        if not self.settings.mastodon_token:
            place["note"] = "This server shows a link's posts without a token only while it is trending."
        elif not place.get("found"):
            place["note"] = "A server without full-text search also finds nothing, so posts may still exist."

    def _search_text(self, server: "MastodonServer", link: StoryLink, place: Json) -> Iterator[Findings]:
        queries = place.setdefault("queries", _queries(link))
        while queries:
            offset = place.get("offset", 0)
            statuses = server.ask(
                "search_v2", queries[0], resolve=False, result_type="statuses", offset=offset, limit=PAGE
            )["statuses"]
            posts = self._posts(server, statuses)
            place.update(offset=offset + PAGE, found=place.get("found", 0) + len(statuses))
            # Hidden statuses are dropped after paging, so a short page need not be the last.
            if not statuses or place["offset"] >= SEARCH_PAGES * PAGE:
                place.update(offset=0, note=CUT_SHORT if statuses else place.get("note"))
                queries.pop(0)
            yield Findings(posts)

    def _read_link_timeline(self, server: "MastodonServer", url: str, place: Json) -> Iterator[Findings]:
        for _ in range(SEARCH_PAGES):
            # Mastodon.py puts the link in the address as it is given. `min_id` pages from the oldest.
            statuses = server.ask(
                "timeline_link", quote(url, safe=""), min_id=place.get("after", "1"), limit=PAGE
            )
            if not statuses:
                return
            posts = self._posts(server, statuses)
            place["after"] = str(statuses[0]["id"])
            yield Findings(posts, max((post.moment for post in posts), default=-inf))

    def reactions(self, post: PlatformPost, kind: Kind) -> list[PlatformPost]:
        base_url, status_id = post.locator.split(" ", 1)
        server = self._server(base_url)
        if kind == "reply":
            replies = self._posts(server, server.ask("status_context", status_id)["descendants"][:100])
            return [reply.answering(post) for reply in replies]
        accounts = server.ask(
            "status_reblogged_by" if kind == "repost" else "status_favourited_by", status_id
        )
        return parse_each(
            lambda account: post.reaction(kind, parse_account(account, _domain(base_url))), accounts
        )

    def _server_at(self, address: str) -> "MastodonServer":
        if valid_url(address) is None:
            raise PlatformError("Name a Mastodon account as mastodon:user@host.")
        parts = urlsplit(address)
        local = self.context.allow_loopback and parts.hostname in ("127.0.0.1", "localhost")
        return self._server(f"{'http' if local else 'https'}://{_domain(address)}", named_by_caller=True)

    def account(self, name: str) -> tuple[AccountInput, str]:
        if "://" in name:
            server, last = self._server_at(name), name.rstrip("/").rpartition("/")[2]
            domain = _domain(name)
            # Accounts made since Mastodon 4.5 have their number in their URI, and older ones their name.
            found = server.account("account" if "/ap/users/" in name else "account_lookup", last.lstrip("@"))
        else:
            user, _, domain = name.removeprefix("@").lower().partition("@")
            server, found = self._by_handle(user, domain)
        if found is None or found.get("suspended"):
            raise self.no_such_account()
        account = parse_account({**found, "acct": found["username"].partition("@")[0]}, domain)
        # Or any server could put its inventions on another server's account.
        if _domain(account.id) != _domain(server.base_url):
            raise PlatformError("That server answered for an account that is not its own.")
        return account, f"{server.base_url} {found['id']}"

    def _by_handle(self, user: str, domain: str) -> "tuple[MastodonServer, Json | None]":
        server, handle = self._server_at(f"https://{domain}"), f"{user}@{domain}"
        found = server.account("account_lookup", user)
        if found is None and (address := valid_url(server.address_of_account(handle))):
            server = self._server_at(address)
            if server.address_of_account(
                handle
            ):  # it must own to the domain, or anyone could rename its users
                found = server.account("account_lookup", user)
        return server, found

    def feed(self, account: AccountInput, locator: str, place: Json) -> Iterator[list[PlatformPost]]:
        base_url, account_id = locator.split(" ", 1)
        server = self._server(base_url, named_by_caller=True)
        while place.setdefault("pages", 0) < FEED_PAGES:
            statuses = server.ask("account_statuses", account_id, max_id=place.get("before"), limit=PAGE)
            if not statuses:
                return
            place.update(pages=place["pages"] + 1, before=str(statuses[-1]["id"]))
            yield [
                post.model_copy(update={"author": account})
                for post in self._posts(server, statuses[:PAGE])
                if post.author.id == account.id
                and (post.kind == "repost" or _domain(post.id) == _domain(base_url))
            ]

    def lookup(self, locators: Sequence[str]) -> dict[str, PlatformPost | None]:
        """The locators must share a server."""
        base_url = locators[0].split(" ", 1)[0]
        statuses = self._server(base_url).statuses([locator.split(" ", 1)[1] for locator in locators])
        present = {f"{base_url} {status['id']}": status for status in statuses}
        gone: dict[str, PlatformPost | None] = {
            locator: None for locator in locators if locator not in present
        }
        domain = _domain(base_url)
        return gone | dict(parse_each(lambda i: (i, parse_post(present[i], base_url, domain)), present))

    def probe(self) -> None:
        server = self._server(self.settings.mastodon_url or "")
        if self.settings.mastodon_token:
            statuses = server.ask("search_v2", "news", resolve=False, result_type="statuses", limit=5)[
                "statuses"
            ]
        else:
            statuses = server.ask("trending_statuses", limit=5)
        for status in statuses:
            parse_post(status, server.base_url, _domain(server.base_url))

    def close(self) -> None:
        for server in (self._servers or {}).values():
            server.close()
