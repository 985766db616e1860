"""Reading the stream. Events are committed with the cursor, so nothing is lost or repeated."""

import logging
from collections.abc import Sequence
from time import monotonic, sleep, time
from typing import Any

from sqlalchemy.exc import InterfaceError, OperationalError

from server.database.connection import db
from server.database.tables.watch import WatchState
from server.watch import gaps, intake, state
from server.watch.events import Event
from server.watch.settings import watch_settings
from server.watch.sources.jetstream import Batch, Connection

log = logging.getLogger(__name__)

PAUSE = 0.3  # seconds between steps
_PAUSE_WHEN_BEHIND = 0.11  # a writer that waits for SQLite's lock tries again every 0.1 s
_LARGE_BATCH = 1_000
_CLOCK_TOLERANCE = 120  # seconds; a smaller error is ignored
_LONGEST_WAIT = 15  # seconds between tries to connect


class StreamReader:
    def __init__(self, holder: str) -> None:
        self._holder = holder
        self._connection: Connection | None = None
        self._url = ""
        self._failures, self._next_try = 0, 0.0
        self._by_time = False  # the stream has refused our sequence number
        self._gap_start: float | None = None  # of a gap whose end the next event will show

    def step(self) -> bool:
        """Store what has arrived, and connect if need be. Says whether to go on at once, to catch up."""
        try:
            is_behind = self._step() >= _LARGE_BATCH
        except BaseException:
            self.close()  # what was read but not stored is asked for again
            raise
        if is_behind:
            sleep(_PAUSE_WHEN_BEHIND)
        return is_behind

    def close(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = None

    def _step(self) -> int:
        """Returns how many events it stored."""
        now = state.current()
        if now is None or now.holder != self._holder or not now.with_stream:
            self.close()
            return 0
        if self._connection is None:
            if monotonic() >= self._next_try:
                self._url = watch_settings().stream_url
                self._connection = Connection(self._url, self._cursor(now))
            return 0
        connection = self._connection
        has_ended = connection.has_ended  # asked first, so that its last events are collected too
        batch = connection.collect()
        batch.missed_some |= connection.cursor_was_too_old
        if batch != Batch() or has_ended or connection.is_open != now.connected:
            self._store(batch, now, connection)
        if has_ended:
            if monotonic() - self._next_try > _LONGEST_WAIT:
                self._failures = 0  # it lasted, though it may have been quiet
            self._by_time = connection.cursor_was_too_old or (self._by_time and not batch.cursor)
            self._next_try = monotonic() + min(2**self._failures - 1, _LONGEST_WAIT)
            self._failures += 1
            self.close()
        return batch.count

    def _cursor(self, now: WatchState) -> int | None:
        """A time lets the stream start from the oldest event that it still has, and suits any host."""
        if now.cursor and now.stream_url == self._url and not self._by_time:
            return now.cursor
        return round(now.stream_time * 1e6) + 1 if now.stream_time else None

    def _store(self, batch: Batch, now: WatchState, connection: Connection) -> None:
        stream_time = now.stream_time
        clock_error = connection.clock_error if abs(connection.clock_error) > _CLOCK_TOLERANCE else 0
        true_time = time() - clock_error
        changes: dict[str, Any] = {
            "connected": connection.is_open,
            "clock_error": clock_error,
            "error": None if connection.is_open else connection.problem or now.error,
            "events": WatchState.events + batch.count,
            "malformed": WatchState.malformed + batch.malformed,
        }
        if batch.cursor:
            changes |= {"cursor": batch.cursor, "stream_url": self._url}
            self._failures, self._by_time = 0, False
        if batch.last_at:
            changes |= {"stream_time": batch.last_at, "behind": max(true_time - batch.last_at, 0)}
        elif connection.is_open and stream_time is None:
            changes["stream_time"] = true_time
        # A process that has lost the stream meanwhile must not write what its successor will read too.
        if not state.change(WatchState.holder == self._holder, **changes):
            db.session.rollback()
            self.close()
            return
        if batch.missed_some:
            self._gap_start = stream_time
        if self._gap_start and (batch.missed_some or batch.first_at):
            gaps.record(self._gap_start, batch.first_at or true_time)
            self._gap_start = None if batch.first_at else self._gap_start
        if refused := _store_events(batch.events):
            state.change(malformed=WatchState.malformed + refused)
        db.session.commit()


def _store_events(events: Sequence[Event]) -> int:
    """Returns how many could not be stored. They are found by halving, so that none blocks the stream."""
    try:
        with db.session.begin_nested():
            intake.take(events)
    except (OperationalError, InterfaceError):
        raise  # the database's fault, so the events are asked for again
    except Exception as error:
        if half := len(events) // 2:
            return _store_events(events[:half]) + _store_events(events[half:])
        log.error("event not stored", exc_info=error)
        return 1
    return 0
