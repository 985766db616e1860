"""A connection to Bluesky's stream of public posts, Jetstream v2."""

from contextlib import closing, suppress
from dataclasses import dataclass, field
from email.utils import parsedate_to_datetime
from threading import Condition, Thread
from time import monotonic, sleep, time
from typing import Any
from urllib.parse import urlencode

import orjson
import requests
from cachetools import LRUCache
from websockets import InvalidStatus, Subprotocol
from websockets.sync.client import ClientConnection, connect
from zstandard import ZstdCompressionDict, ZstdDecompressor, ZstdError

from ml.support.errors import InputError
from server.collectors.base import Json
from server.collectors.bluesky_replies import time_in_key
from server.collectors.faults import MALFORMED
from server.watch.events import Event, LinkPost, Repost
from server.watch.settings import DAY
from server.watch.sources.jetstream_events import COLLECTIONS, event_in, time_of

TIME_CURSORS_FROM = 10**15  # smaller cursors are sequence numbers; these are microseconds since 1970
MOST_WAITING = 10_000  # events; past it the connection waits for the database

_SILENCE = 30  # seconds, after which a connection is taken for dead, as after the machine has slept
_SECONDS_TO_CONNECT = 10
_LONGEST_FRAME = 8_000_000
_LONGEST_DELAY = DAY  # between a post being written and the stream carrying it
_LONGEST_JUMP = 30 * DAY  # between two events' times


@dataclass
class Batch:
    """What has arrived since it was last collected."""

    events: list[Event] = field(default_factory=list)
    count: int = 0
    malformed: int = 0
    cursor: int | None = None
    first_at: float | None = None
    last_at: float | None = None
    missed_some: bool = False  # the stream could not go back as far as our cursor


class Connection:
    """One connection, read on a thread of its own. Whoever opens it also decides when to open the next."""

    def __init__(self, url: str, cursor: int | None) -> None:
        self._url, self._cursor = url, cursor
        self.is_open = False
        self.problem: str | None = None
        self.cursor_was_too_old = False
        self._socket: ClientConnection | None = None
        self._is_closed = False
        self._server_clock: float | None = None  # its time, less `monotonic()`
        is_by_time = cursor is not None and cursor >= TIME_CURSORS_FROM
        # A number is settled once a higher one follows it, so a stray one cannot hide all after it.
        self._latest = self._settled = 0 if is_by_time else cursor or 0
        self._read_before = (
            (cursor or 0) / 1e6 if is_by_time else 0.0
        )  # a time cursor may start an hour early
        self._previous_at: float | None = None
        self._resynced_at: LRUCache[str, float] = LRUCache(1_000)  # by DID
        self._batch, self._room = Batch(), Condition()
        self._reader = Thread(target=self._run, name="jetstream", daemon=True)
        self._reader.start()

    @property
    def has_ended(self) -> bool:
        return not self._reader.is_alive()

    @property
    def clock_error(self) -> float:
        """How far this machine's clock is ahead of the server's, as far as that has told its time."""
        return 0 if self._server_clock is None else time() - (self._server_clock + monotonic())

    def collect(self) -> Batch:
        with self._room:
            batch, self._batch = self._batch, Batch()
            self._room.notify()
        return batch

    def close(self) -> None:
        self._is_closed = True
        self.collect()
        if self._socket:
            self._socket.close()

    def _run(self) -> None:
        try:
            self._read()
        except OSError:
            self.problem = "The stream's server could not be reached."
        except Exception as error:
            self.problem = "The stream's server refused or ended the connection."
            self.cursor_was_too_old = (
                isinstance(error, InvalidStatus) and b"CursorTooOld" in error.response.body
            )
        finally:
            self.is_open = False

    def _read(self) -> None:
        dictionary = self._dictionary()
        decompress = ZstdDecompressor(dictionary).decompress
        wanted = {
            "collections": COLLECTIONS,
            "cursor": self._cursor,
            "zstdDictionary": dictionary and dictionary.dict_id(),
        }
        query = urlencode({name: value for name, value in wanted.items() if value}, doseq=True)
        with connect(
            f"{self._url}/network.bsky.jetstream.subscribeEvents?{query}",
            subprotocols=[Subprotocol("xrpc.v1.json")],
            compression=None,
            open_timeout=_SECONDS_TO_CONNECT,
            close_timeout=0.1,
            ping_interval=None,  # its answer would wait behind a backlog of events
            max_size=_LONGEST_FRAME,
            max_queue=1_000,
        ) as socket:
            self._note_server_time(socket.response.headers.get("Date") if socket.response else None)
            self._socket, self.is_open = socket, True
            while not self._is_closed:
                frame = socket.recv(_SILENCE)
                with self._room:
                    while len(self._batch.events) >= MOST_WAITING:
                        self._room.wait()
                    try:
                        if isinstance(frame, bytes):
                            frame = decompress(frame, _LONGEST_FRAME)
                        self._add(orjson.loads(frame), self._batch)
                    except (ZstdError, *MALFORMED):
                        self._batch.malformed += 1

    def _dictionary(self) -> ZstdCompressionDict | None:
        """It saves over half of the download. Without it the stream is read uncompressed."""
        with suppress(requests.RequestException):
            url = f"http{self._url.removeprefix('ws')}/network.bsky.jetstream.getZstdDictionary"
            reply = requests.get(url, timeout=_SECONDS_TO_CONNECT, allow_redirects=False)
            self._note_server_time(reply.headers.get("Date"), reply.headers.get("Age"))
            if reply.ok and (dictionary := ZstdCompressionDict(reply.content)).dict_id():
                return dictionary
        return None

    def _note_server_time(self, date: str | None, seconds_in_a_cache: str | None = None) -> None:
        with suppress(ValueError, TypeError):
            server_time = parsedate_to_datetime(date or "").timestamp() + int(seconds_in_a_cache or 0)
            self._server_clock = server_time - monotonic()

    def _add(self, frame: Any, batch: Batch) -> None:
        if frame["$type"] == "error":
            raise RuntimeError(frame.get("error"))  # ends the connection, unlike a malformed frame
        payload = frame["payload"]
        kind = payload["$type"].rpartition("#")[2]
        if kind == "info":
            batch.missed_some |= payload["name"] in ("OutdatedCursor", "FutureCursor")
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
        self._latest = seq
        if self._read_before and time_of(payload) < self._read_before:
            return
        self._read_before, batch.cursor = 0, seq
        at = self._plausible(time_of(payload))
        if kind == "sync":
            self._resynced_at[payload["did"]] = at
        elif (event := event_in(payload, kind, at)) and not self._is_sent_again(event, payload, at):
            batch.events.append(event)
        batch.count += 1
        batch.first_at, batch.last_at = batch.first_at or at, at

    def _plausible(self, at: float) -> float:
        """This machine's clock may be wrong, so a time is refused only if the stream disagrees too."""
        if self._previous_at and at > self._previous_at + _LONGEST_JUMP and at > time() + _LONGEST_JUMP:
            raise ValueError
        self._previous_at = at
        return at

    def _is_sent_again(self, event: Event, payload: Json, at: float) -> bool:
        """After a resync, all of an account's records come again as new ones. Their keys tell their age."""
        if not isinstance(event, LinkPost | Repost) or not (written_at := time_in_key(payload["rkey"])):
            return False
        return written_at < self._resynced_at.get(payload["did"], at - _LONGEST_DELAY)


def probe(url: str, seconds: float = 10) -> None:
    """Read one event and store nothing. Raises InputError unless that works."""
    deadline = monotonic() + seconds
    with closing(Connection(url, None)) as connection:
        while not connection.collect().count:
            if connection.has_ended or monotonic() > deadline:
                raise InputError(connection.problem or "The stream sent no event that could be read.")
            sleep(0.05)
