"""Constellation, a public index of the Bluesky records that point at a link or a post. It needs no login."""

from typing import NamedTuple

import requests

from server.collectors.faults import fault_for
from server.collectors.settings import CollectorSettings

TITLE = "The backlink index"
PAGE = 25  # as many as Bluesky fills in at once
LINK_SOURCES = (
    "app.bsky.feed.post:embed.external.uri",
    "app.bsky.feed.post:facets[].features[app.bsky.richtext.facet#link].uri",
    # The index puts an item's type in the path, and some clients give facets one.
    "app.bsky.feed.post:facets[app.bsky.richtext.facet].features[app.bsky.richtext.facet#link].uri",
    "app.bsky.feed.post:embed.media.external.uri",
)
REPOSTS = "app.bsky.feed.repost:subject.uri"


class Record(NamedTuple):
    did: str
    collection: str
    rkey: str

    @property
    def uri(self) -> str:
        return f"at://{self.did}/{self.collection}/{self.rkey}"


class Backlinks:
    def __init__(self, settings: CollectorSettings) -> None:
        self._address = f"{settings.backlinks_url}/xrpc/blue.microcosm.links.getBacklinks"
        self._seconds = settings.collect_timeout
        self._session = requests.Session()
        self._session.headers.update({"User-Agent": "Factlight", "Accept": "application/json"})

    def oldest(self, subject: str, source: str, cursor: str | None = None) -> tuple[list[Record], str | None]:
        """A page of the records that name exactly this subject, and the cursor of the next."""
        query = {
            "subject": subject,
            "source": source,
            "limit": str(PAGE),
            "reverse": "true",
            "cursor": cursor,
        }
        try:
            response = self._session.get(
                self._address, params=query, timeout=self._seconds, allow_redirects=False
            )
        except requests.RequestException:
            raise fault_for(TITLE, None, {}) from None
        if response.status_code != 200:
            raise fault_for(TITLE, response.status_code, response.headers)
        try:
            reply = response.json()
            records = [
                Record(*(str(row[name]) for name in Record._fields)) for row in reply["records"][:PAGE]
            ]
        except (ValueError, KeyError, TypeError):
            raise fault_for(TITLE, 200, {}) from None
        return records, reply.get("cursor") if records else None

    def close(self) -> None:
        self._session.close()
