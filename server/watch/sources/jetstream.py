"""Bluesky's stream of public posts, Jetstream v2."""

import re
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field
from datetime import datetime
from threading import Condition, Thread
from time import monotonic, sleep, time
from typing import Any

import orjson
from atproto_jetstream import JetstreamClient
from atproto_jetstream.exceptions import JetstreamCursorTooOldError, JetstreamDecodingError, JetstreamError

from ml.support.errors import InputError
from server.collectors.base import FIRST_POST_EVER, Json
from server.collectors.bluesky_replies import VISIBILITY, links_in
from server.collectors.faults import MALFORMED
from server.watch.events import AccountGone, Event, LinkPost, PostDeleted, Preference, Renamed, Repost
from server.watch.settings import DAY

POST, REPOST, PROFILE = "app.bsky.feed.post", "app.bsky.feed.repost", "app.bsky.actor.profile"
TIME_CURSORS_FROM = 10**15  # smaller cursors are sequence numbers; these are microseconds since 1970

_SILENCE = 30  # seconds, after which a connection is taken for dead, as after the machine has slept
_MOST_WAITING = 5_000  # events; past it the reader waits for the database
_DID = re.compile(r"did:[a-z]+:[\w.:%-]{1,250}", re.ASCII)
_RECORD_KEY = re.compile(r"[\w.:~-]{1,100}", re.ASCII)
_HANDLE = re.compile(r"[a-z0-9.-]{3,253}", re.IGNORECASE | re.ASCII)
_STILL_THERE = ("desynchronized", "throttled")


def _matching(pattern: re.Pattern[str], value: str) -> str:
    if not pattern.fullmatch(value):
        raise ValueError
    return value


def _time_of(payload: Json) -> float:
    """When the stream saw it. Authors choose their posts' own dates, so those are ignored."""
    at = datetime.fromisoformat(payload.get("witnessed_at") or payload["time"]).timestamp()
    if not FIRST_POST_EVER < at < time() + 30 * DAY:
        raise ValueError
    return at


def _events_in(payload: Json, at: float) -> Iterator[Event]:
    did = _matching(_DID, payload["did"])
    account, kind = f"bluesky:{did}", payload["$type"].rpartition("#")[2]
    if kind == "commit":
        yield from _commit(payload, account, did, at)
    elif kind == "account":
        change = payload["account"]
        if change["active"] is False and change.get("status") not in _STILL_THERE:
            yield AccountGone(account)
    elif kind == "identity" and (handle := payload["identity"].get("handle")) not in (None, "handle.invalid"):
        yield Renamed(account, _matching(_HANDLE, handle))


def _commit(payload: Json, account: str, did: str, at: float) -> Iterator[Event]:
    collection, operation = payload["collection"], payload["operation"]
    uri = f"at://{did}/{collection}/{_matching(_RECORD_KEY, payload['rkey'])}"
    record = {} if operation == "delete" else payload["record"]
    if collection == PROFILE:
        labels = [label["val"] for label in (record.get("labels") or {}).get("values", ())]
        yield Preference(account, "hides_from_visitors", "!no-unauthenticated" in labels)
    elif collection == VISIBILITY:
        yield Preference(account, "opts_out", record.get("hideFromAlgorithmicRecommendations") is True)
    elif collection in (POST, REPOST) and operation == "delete":
        yield PostDeleted(account, uri)
    elif collection == REPOST and operation == "create":
        original = record["subject"]["uri"]
        author = _matching(_DID, original.split("/")[2])
        yield Repost(account, uri, at, f"bluesky:{author}", original)
    elif collection == POST and operation == "create":
        text, links = record["text"].replace("\0", ""), links_in(record)
        thread = [record["reply"][end]["uri"] for end in ("parent", "root")] if record.get("reply") else []
        # An answer in someone else's thread often disputes the link that it carries.
        if links and all(post.startswith(f"at://{did}/") for post in thread):
            embed = record.get("embed", {})
            title = embed.get("media", embed).get("external", {}).get("title", "").strip()
            yield LinkPost(
                account, uri, at, [link.strip() for link in links if "\0" not in link], text, title
            )


@dataclass
class Heard:
    """What has arrived since it was last asked for."""

    events: list[Event] = field(default_factory=list)
    count: int = 0
    malformed: int = 0
    cursor: int | None = None
    first_at: float | None = None
    last_at: float | None = None
    missed_some: bool = False  # the stream could not go back as far as our cursor


class Connection(JetstreamClient):  # type: ignore[misc]
    """One connection, read on a thread of its own. Whoever opens it also decides when to open the next.

    It reads frames as plain JSON: the client's typed models take longer than all else that is done with an
    event, and one odd record makes them end the connection.
    """

    def __init__(self, url: str, cursor: int | None) -> None:
        wanted = {"collections": [POST, REPOST, PROFILE, VISIBILITY], "cursor": cursor}
        super().__init__(
            {name: value for name, value in wanted.items() if value}, base_uri=url, recv_timeout=_SILENCE
        )
        self._fault: Exception | None = None
        # A number is settled once a higher one follows it, so a stray one cannot hide all after it.
        self._latest = self._settled = cursor if cursor and cursor < TIME_CURSORS_FROM else 0
        self._heard, self._room = Heard(), Condition()
        self._reader = Thread(target=self._read, name="jetstream", daemon=True)
        self._reader.start()

    @property
    def is_open(self) -> bool:
        return self._client is not None

    @property
    def has_ended(self) -> bool:
        return not self._reader.is_alive()

    @property
    def cursor_was_too_old(self) -> bool:
        return isinstance(self._fault, JetstreamCursorTooOldError)

    @property
    def problem(self) -> str | None:
        if isinstance(self._fault, OSError):
            return "The stream's server could not be reached."
        return "The stream's server refused or ended the connection." if self._fault else None

    def collect(self) -> Heard:
        with self._room:
            heard, self._heard = self._heard, Heard()
            self._room.notify()
        return heard

    def close(self) -> None:
        self.stop()
        self.collect()

    def _read(self) -> None:
        try:
            self.start(lambda message: None)
        except Exception as fault:
            self._fault = fault

    def _handle_websocket_error_or_stop(self, exception: Exception) -> bool:
        if super()._handle_websocket_error_or_stop(exception) or not self._dictionary_needs_refresh:
            raise exception
        return False  # the server has a new compression dictionary, which the client fetches by itself

    def _decode_frame(self, raw_frame: str | bytes) -> None:
        with self._room:
            self._room.wait_for(lambda: len(self._heard.events) < _MOST_WAITING or self._stopped)
            try:
                if self._compression and isinstance(raw_frame, bytes):
                    raw_frame = self._compression.decompress(raw_frame)
                self._hear(orjson.loads(raw_frame), self._heard)
            except (JetstreamDecodingError, *MALFORMED):
                self._heard.malformed += 1

    def _hear(self, frame: Any, heard: Heard) -> None:
        if frame["$type"] == "error":
            raise JetstreamError(frame.get("error"))
        payload = frame["payload"]
        if payload["$type"].endswith("#info"):
            heard.missed_some |= payload["name"] in ("OutdatedCursor", "FutureCursor")
            if payload["name"] == "FutureCursor":
                self._latest = self._settled = 0
            return
        seq = payload["seq"]
        if type(seq) is not int or not 0 < seq < TIME_CURSORS_FROM:
            raise ValueError
        if seq <= self._settled or seq == self._latest:
            return  # a cursor is inclusive
        if seq > self._latest:
            self._settled = self._latest
        self._latest = heard.cursor = seq
        at = _time_of(payload)
        heard.events += list(_events_in(payload, at))
        heard.count += 1
        heard.first_at, heard.last_at = heard.first_at or at, at


def probe(url: str, seconds: float = 10) -> None:
    """Read one event and store nothing. Raises InputError unless that works."""
    deadline = monotonic() + seconds
    with closing(Connection(url, None)) as connection:
        while not connection.collect().count:
            if connection.has_ended or monotonic() > deadline:
                raise InputError(connection.problem or "The stream sent no event that could be read.")
            sleep(0.05)
