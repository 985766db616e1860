"""Finding a link's first posts on Bluesky: through the backlink index, or through search under a login."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from functools import partial
from math import inf
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from ml.inputs.urls import url_key, valid_url
from ml.schema.inputs import DEFAULT_POSTS
from server.collectors.backlinks import LINK_SOURCES, Backlinks
from server.collectors.base import CUT_SHORT, Findings, Json, PlatformPost, parse_each
from server.collectors.bluesky_replies import parse_post, sorted_at
from server.collectors.oldest_first import oldest_first
from server.collectors.spellings import StoryLink

if TYPE_CHECKING:
    from server.collectors.bluesky_client import BlueskyClient

PAGE = 100
MAX_INDEX_REQUESTS = 50
SITE_PAGES = 10
LOOK_BACK_SECONDS = 86_400  # how long before the first known post another spelling is still looked for
EPOCH = datetime.fromtimestamp(0, UTC)


def through_index(
    index: Backlinks, client: "BlueskyClient", link: StoryLink, place: Json
) -> Iterator[Findings]:
    """Merges the index's lists, one for each spelling and each field of a post, in time order."""
    unread = [
        {"subject": url, "source": source, "reached": 0}
        for url in link.spellings()
        for source in LINK_SOURCES
    ]
    lists = place.setdefault("lists", unread)
    while lists:
        if place.setdefault("requests", 0) >= MAX_INDEX_REQUESTS:
            place["note"] = CUT_SHORT
            return
        behind = min(lists, key=lambda each: each["reached"])
        records, cursor = index.oldest(behind["subject"], behind["source"], behind.get("cursor"))
        uris = [record.uri for record in records]
        posts = parse_each(
            parse_post, client.ask("app.bsky.feed.getPosts", uris=uris)["posts"] if uris else ()
        )
        place["requests"] += 1
        behind.update(cursor=cursor, reached=max([behind["reached"], *(post.moment for post in posts)]))
        if not cursor:
            lists.remove(behind)
        yield Findings(posts, min((each["reached"] for each in lists), default=inf))


def through_search(client: "BlueskyClient", link: StoryLink, place: Json) -> Iterator[Findings]:
    """Search keeps a link's scheme and most share tags, so the site's posts are read for other spellings."""
    key, parts = url_key(link.url), urlsplit(link.url)
    schemes = [parts._replace(scheme=scheme).geturl() for scheme in ("https", "http")]
    first = place.setdefault("first", {})  # the times of the earliest posts so far

    def carrying(posts: list[PlatformPost]) -> list[PlatformPost]:
        return [post for post in posts if key in map(url_key, filter(valid_url, post.links))]

    def noted(posts: list[PlatformPost]) -> Findings:
        first.update((post.id, post.moment) for post in carrying(posts) if post.kind == "post")
        for later in sorted(first, key=first.get)[2 * DEFAULT_POSTS :]:  # some will turn out not to count
            del first[later]
        return Findings(posts)

    for url in filter(None, (*schemes, link.as_shared)):
        part = place.setdefault(url, {})
        for batch in () if part.get("done") else oldest_first(partial(_page, client, q=url, url=url), part):
            yield noted(batch.posts)
            if len(first) == 2 * DEFAULT_POSTS and max(first.values()) < batch.complete_before:
                break
        part["done"] = True
        place["note"] = part.get("note") or place.get("note")

    site = place.setdefault(
        "site", {"hosts": list(dict.fromkeys(urlsplit(url).hostname for url in link.spellings()))}
    )
    while site["hosts"]:
        host = site["hosts"][0]
        last = int(max(first.values()) * 1000) + 1 if len(first) >= DEFAULT_POSTS else None
        since = int((min(first.values()) - LOOK_BACK_SECONDS) * 1000) if first else None
        posts, times = _page(client, since, site.get("until", last), q=f"domain:{host}", domain=host)
        site["pages"] = site.get("pages", 0) + 1
        if times and site["pages"] < SITE_PAGES:
            site["until"] = min(min(times) + 1, site.get("until", inf) - 1)
        else:
            place["note"] = CUT_SHORT if times else place["note"]
            site = place["site"] = {"hosts": site["hosts"][1:]}
        yield noted(carrying(posts))


def _page(
    client: "BlueskyClient", since: int | None, until: int | None, **wanted: str
) -> tuple[list[PlatformPost], list[int]]:
    reply = client.search(sort="latest", limit=PAGE, since=_stamp(since), until=_stamp(until), **wanted)
    times = parse_each(lambda view: (sorted_at(view) - EPOCH) // timedelta(milliseconds=1), reply["posts"])
    return parse_each(parse_post, reply["posts"]), times if reply.get("cursor") else []


def _stamp(milliseconds: int | None) -> str | None:
    if milliseconds is None:
        return None
    moment = EPOCH + timedelta(milliseconds=milliseconds)
    return moment.isoformat(timespec="milliseconds").replace("+00:00", "Z")
