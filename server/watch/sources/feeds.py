"""RSS and Atom feeds. Each item is checked as it arrives."""

from contextlib import suppress
from urllib.parse import urljoin

from lxml.etree import LxmlError
from lxml.html import fragment_fromstring

from ml.inputs.urls import valid_url
from server.collectors.base import Json
from server.database.tables.watch import WatchSource
from server.evidence.downloads.syndication import FeedEntry, read_feed
from server.settings import current_settings
from server.store.keys import link_key
from server.watch import state
from server.watch.events import Arrival, Event
from server.watch.settings import DAY, watch_settings

MOST_ITEMS = 100
_WORDS_AROUND_A_LINK = 12  # such as "submitted by" or "Points: 12"; a summary has more
_LINKS_OF_AN_ITEM = 3


def poll(source: WatchSource, place: Json) -> list[Event]:
    allow_loopback = current_settings().allow_loopback_fetch
    feed = read_feed(source.value, allow_loopback, place.get("etag"), place.get("last_modified"))
    if not feed.changed:
        return []
    now = state.corrected_time()
    oldest_kept = now - watch_settings().watch_keep_days * DAY
    arrivals = {
        link_key(url): Arrival(url, now, source.value, published=entry.published)
        for entry in feed.entries[:MOST_ITEMS]
        if (entry.published or now) > oldest_kept
        for url in filter(None, map(valid_url, [entry.link, *_pointed_at(entry)]))
    }
    seen = set(place.get("seen", ()))
    place.update(etag=feed.etag, last_modified=feed.last_modified, seen=list(arrivals))
    return [arrival for key, arrival in arrivals.items() if key not in seen]


def _pointed_at(entry: FeedEntry) -> list[str]:
    """An aggregator's item links to its own discussion, and its summary is little but the story's link."""
    with suppress(LxmlError, ValueError):
        root = fragment_fromstring(entry.summary, create_parent="div")
        if len(" ".join(root.xpath("//text()[not(ancestor::a)]")).split()) <= _WORDS_AROUND_A_LINK:
            anchors = [a for a in root.iterfind(".//a[@href]") if a.text_content().strip()]
            return [urljoin(entry.link, anchor.get("href", "")) for anchor in anchors[:_LINKS_OF_AN_ITEM]]
    return []
