"""The one reader of RSS and Atom: for fact-checkers' feeds, news outlets' and Watch's."""

from calendar import timegm
from contextlib import suppress
from io import BytesIO
from typing import Any, NamedTuple
from urllib.parse import urljoin

import feedparser

from ml.inputs.urls import valid_url
from ml.support.errors import InputError
from server.reading.automatic import download


class FeedEntry(NamedTuple):
    link: str
    title: str  # like the summary, it may hold HTML
    summary: str
    published: float | None
    revision: str | None  # its latest date as written, which changes when it is corrected


class FetchedFeed(NamedTuple):
    entries: list[FeedEntry]  # none, if the feed has not changed
    etag: str | None
    last_modified: str | None
    changed: bool = True


def read_feed(
    address: str, allow_loopback: bool, etag: str | None = None, last_modified: str | None = None
) -> FetchedFeed:
    """Raises InputError, whose message never holds the address."""
    reply = download(address, allow_loopback, etag, last_modified)
    if reply.status == 304:
        return FetchedFeed([], etag, last_modified, changed=False)
    if reply.status != 200:
        raise InputError(f"The site answered {reply.status}.")
    return FetchedFeed(parse_feed(reply.body, reply.url, reply.content_type), reply.etag, reply.last_modified)


def parse_feed(body: bytes, address: str = "", content_type: str = "application/xml") -> list[FeedEntry]:
    """The entries that have a link, newest first. Undated ones follow, in the feed's order."""
    try:
        # As a stream, since the library takes plain bytes or a string for the name of a file to open.
        feed = feedparser.parse(
            BytesIO(body),
            response_headers={"content-type": content_type},
            sanitize_html=False,
            resolve_relative_uris=False,
        )
    except Exception:  # its lenient parser lets through whatever broken markup causes
        raise InputError("The feed is broken.") from None
    if not feed.get("version"):
        raise InputError("It is not an RSS or Atom feed.")
    entries = filter(None, (_entry(dict(item), address) for item in feed.entries))
    return sorted(entries, key=lambda entry: -(entry.published or 0))


def _entry(item: dict[str, Any], address: str) -> FeedEntry | None:
    with suppress(ValueError, OverflowError):
        if item.get("link") and (link := valid_url(urljoin(address, item["link"]))):
            moment = item.get("published_parsed") or item.get("updated_parsed")
            revision = item.get("updated") or item.get("published")
            return FeedEntry(
                link, item.get("title", ""), item.get("summary", ""), moment and timegm(moment), revision
            )
    return None
