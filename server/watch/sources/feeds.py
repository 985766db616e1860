"""RSS and Atom feeds. Each item is checked as it arrives."""

from io import BytesIO
from time import time

import feedparser

from ml.inputs.urls import valid_url
from ml.support.errors import InputError
from server.collectors.base import Json
from server.database.tables.watch import WatchSource
from server.reading.automatic import download
from server.settings import current_settings
from server.store.keys import link_key
from server.watch.events import Arrival, Event

MOST_ITEMS = 100


def poll(source: WatchSource, place: Json) -> list[Event]:
    reply = download(
        source.value, current_settings().allow_loopback_fetch, place.get("etag"), place.get("last_modified")
    )
    if reply.status == 304:
        return []
    if reply.status >= 300:
        raise InputError(f"The site answered with an error (HTTP {reply.status}).")
    # As a stream, since the library takes plain bytes or a string for the name of a file to open.
    headers = {"content-type": reply.content_type, "content-location": reply.url}
    feed = feedparser.parse(BytesIO(reply.body), response_headers=headers, sanitize_html=False)
    if not feed.get("version"):
        raise InputError("This address gives no RSS or Atom feed.")
    urls = filter(None, (valid_url(item.get("link")) for item in feed.entries[:MOST_ITEMS]))
    items, seen = {link_key(url): url for url in urls}, set(place.get("seen", ()))
    place.update(etag=reply.etag, last_modified=reply.last_modified, seen=list(items))
    return [Arrival(url, time(), source.value) for key, url in items.items() if key not in seen]
