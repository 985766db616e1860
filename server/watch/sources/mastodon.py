"""A Mastodon server's trending links, or one of its tags. Neither needs a login."""

from collections.abc import Sequence
from contextlib import closing
from itertools import chain
from time import time
from urllib.parse import quote, unquote, urlsplit

from ml.support.errors import InputError
from server.collectors.base import Json, parse_each
from server.collectors.faults import PlatformError
from server.collectors.mastodon_client import MastodonServer
from server.collectors.mastodon_replies import parse_post
from server.collectors.service import open_collector
from server.database.tables.watch import WatchSource
from server.store.keys import digest
from server.watch import state
from server.watch.events import Arrival, Event, LinkPost
from server.watch.links import FIRST_POSTS
from server.watch.settings import DAY
from server.watch.sources.collected import link_posts
from server.watch.visibility import UNNAMED

PAGE = 40
_TAG_PAGES = 5
_TIMELINE_CLOSED = (401, 403, 404, 422)


def poll(source: WatchSource, place: Json) -> list[Event]:
    address, _, tag = source.value.partition("/tags/")
    with open_collector("mastodon", {}) as collector:
        is_own = address == collector.settings.mastodon_url
        with closing(MastodonServer(address, collector.context, own=is_own)) as server:
            return _tagged(server, unquote(tag), place) if tag else _trending(server, place)


def _posts(server: MastodonServer, statuses: Sequence[Json], link: str | None = None) -> list[LinkPost]:
    """`link` is the one that the server has matched them to, which they may carry in a shortened form."""

    def parse(status: Json) -> list[LinkPost]:
        author = status["account"]
        post = None if author.get("noindex") else parse_post(status, server.base_url, domain)
        events = link_posts([post.model_copy(update={"links": [link]}) if link else post] if post else [])
        # Discovery is an opt-in, and most authors never choose. They count toward a link's spread, unnamed.
        return [_unnamed(event) for event in events] if author.get("discoverable") is False else events

    times = parse_each(lambda status: status["created_at"].timestamp(), statuses)
    if len(times) > 1 and min(times) > time() + DAY:  # they would be refused, and never read again
        raise InputError("Its posts are all dated in the future. Check this machine's clock.")
    domain = urlsplit(server.base_url).netloc
    return sorted(chain.from_iterable(parse_each(parse, statuses)), key=lambda post: post.at or 0)


def _unnamed(post: LinkPost) -> LinkPost:
    account, post_id = UNNAMED + digest(post.account)[:32], digest(post.post_id)[:32]
    return post._replace(account=account, post_id=post_id, handle=None, locator=None)


def _tagged(server: MastodonServer, tag: str, place: Json) -> list[Event]:
    posts = []
    for _ in range(_TAG_PAGES):
        statuses = server.ask("timeline_hashtag", tag, min_id=place.get("after"), limit=PAGE)
        posts += _posts(server, statuses)
        if statuses:
            place["after"] = str(statuses[0]["id"])
        if len(statuses) < PAGE:
            break
    return [*posts]


def _trending(server: MastodonServer, place: Json) -> list[Event]:
    """Its own count gives a link's reach, and its timeline the first posts, until there are ten."""

    def arrival(link: Json) -> Arrival:
        uses = sum(int(day["uses"]) for day in link.get("history") or ())
        return Arrival(link["url"].strip(), now, server.base_url, min(max(uses, 0), 10**9))

    now = state.corrected_time()
    arrivals = parse_each(arrival, server.ask("trending_links", limit=20))
    known: dict[str, Json] = place.get("links", {})
    place["links"] = {a.url: known.get(a.url, {"after": "1", "posts": 0}) for a in arrivals}
    posts = []
    for url, read in place["links"].items():
        if read["posts"] < FIRST_POSTS and (statuses := _timeline(server, url, read["after"])):
            found = _posts(server, statuses, url)
            read.update(after=str(statuses[0]["id"]), posts=read["posts"] + len(found))
            posts += found
    return [*posts, *arrivals]


def _timeline(server: MastodonServer, url: str, after: str) -> list[Json]:
    try:
        # Mastodon.py puts the link in the address as it is given. `min_id` pages from the oldest.
        return list(server.ask("timeline_link", quote(url, safe=""), min_id=after, limit=PAGE))
    except PlatformError as error:
        if error.status in _TIMELINE_CLOSED:
            return []
        raise
