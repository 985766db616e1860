"""A Mastodon server's trending links, or one of its tags. Neither needs a login."""

from collections.abc import Sequence
from contextlib import closing
from time import time
from urllib.parse import quote, unquote, urlsplit

from server.collectors.base import Json, PlatformPost, parse_each
from server.collectors.faults import PlatformError
from server.collectors.mastodon_client import MastodonServer
from server.collectors.mastodon_replies import parse_post
from server.collectors.service import open_collector
from server.database.tables.watch import WatchSource
from server.watch.events import Arrival, Event
from server.watch.links import FIRST_POSTS
from server.watch.sources.collected import shares

PAGE = 40
_TAG_PAGES = 5
_TIMELINE_CLOSED = (401, 403, 404, 422)


def poll(source: WatchSource, place: Json) -> list[Event]:
    address, _, tag = source.value.partition("/tags/")
    with open_collector("mastodon", {}) as collector:
        is_own = address == collector.settings.mastodon_url
        with closing(MastodonServer(address, collector.context, own=is_own)) as server:
            return _tagged(server, unquote(tag), place) if tag else _trending(server, place)


def _posts(server: MastodonServer, statuses: Sequence[Json]) -> list[PlatformPost]:
    def parse(status: Json) -> PlatformPost | None:
        author = status["account"]
        opts_out = author.get("discoverable") is False or author.get("noindex")
        return None if opts_out else parse_post(status, server.base_url, urlsplit(server.base_url).netloc)

    return parse_each(parse, statuses)


def _tagged(server: MastodonServer, tag: str, place: Json) -> list[Event]:
    posts = []
    for _ in range(_TAG_PAGES):
        statuses = server.ask("timeline_hashtag", tag, min_id=place.get("after"), limit=PAGE)
        posts += _posts(server, statuses)
        if statuses:
            place["after"] = str(statuses[0]["id"])
        if len(statuses) < PAGE:
            break
    return shares(posts)


def _trending(server: MastodonServer, place: Json) -> list[Event]:
    """Its own count gives a link's reach, and its timeline the first posts, until there are ten."""

    def arrival(link: Json) -> Arrival:
        uses = sum(int(day["uses"]) for day in link.get("history") or ())
        return Arrival(link["url"].strip(), time(), server.base_url, min(max(uses, 0), 10**9))

    arrivals = parse_each(arrival, server.ask("trending_links", limit=20))
    known: dict[str, Json] = place.get("links", {})
    place["links"] = {a.url: known.get(a.url, {"after": "1", "posts": 0}) for a in arrivals}
    posts = []
    for url, read in place["links"].items():
        if read["posts"] < FIRST_POSTS and (statuses := _timeline(server, url, read["after"])):
            # The server has matched them to this link, which they may carry in a shortened form.
            found = [post.model_copy(update={"links": [url]}) for post in _posts(server, statuses)]
            read.update(after=str(statuses[0]["id"]), posts=read["posts"] + len(found))
            posts += found
    return [*shares(posts), *arrivals]


def _timeline(server: MastodonServer, url: str, after: str) -> list[Json]:
    try:
        # Mastodon.py puts the link in the address as it is given. `min_id` pages from the oldest.
        return list(server.ask("timeline_link", quote(url, safe=""), min_id=after, limit=PAGE))
    except PlatformError as error:
        if error.status in _TIMELINE_CLOSED:
            return []
        raise
