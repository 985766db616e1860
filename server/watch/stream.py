"""Holding the stream. What was heard is committed with the cursor, so nothing is lost or repeated."""

import logging
from collections.abc import Sequence
from time import monotonic, time
from typing import Any

from sqlalchemy import delete, update
from sqlalchemy.exc import InterfaceError, OperationalError

from server.database.connection import db, upsert
from server.database.tables.watch import WatchAccount, WatchGap, WatchState
from server.watch import intake, state
from server.watch.events import Event
from server.watch.hidden import HIDES
from server.watch.settings import watch_settings
from server.watch.sources.jetstream import Connection, Heard

log = logging.getLogger(__name__)

PAUSE = 0.3  # seconds between steps, even when catching up, so that other writers get their turn
_LONGEST_WAIT = 15  # seconds between tries to connect


class StreamHolder:
    def __init__(self, holder: str) -> None:
        self._holder = holder
        self._connection: Connection | None = None
        self._url = ""
        self._failures, self._next_try = 0, 0.0
        self._by_time = False  # the stream has refused our sequence number
        self._gap_start: float | None = None  # of a gap whose end the next event will show

    def step(self) -> None:
        """Store what has arrived, and connect if need be."""
        try:
            self._step()
        except BaseException:
            self.close()  # what was heard but not stored is asked for again
            raise

    def close(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = None

    def _step(self) -> None:
        now = state.current()
        if now is None or now.holder != self._holder or not now.with_stream:
            self.close()
            return
        if self._connection is None:
            if monotonic() >= self._next_try:
                self._url = watch_settings().stream_url
                self._connection = Connection(self._url, self._cursor(now))
            return
        connection = self._connection
        has_ended = connection.has_ended  # asked first, so that its last events are collected too
        heard = connection.collect()
        heard.missed_some |= connection.cursor_was_too_old
        if heard != Heard() or has_ended or connection.is_open != now.connected:
            self._store(heard, now, connection)
        if has_ended:
            if monotonic() - self._next_try > _LONGEST_WAIT:
                self._failures = 0  # it lasted, though it may have been quiet
            self._by_time = connection.cursor_was_too_old or (self._by_time and not heard.cursor)
            self._next_try = monotonic() + min(2**self._failures - 1, _LONGEST_WAIT)
            self._failures += 1
            self.close()

    def _cursor(self, now: WatchState) -> int | None:
        """A time lets the stream start from the oldest event that it still has, and suits any host."""
        if now.cursor and now.stream_url == self._url and not self._by_time:
            return now.cursor
        return round(now.stream_time * 1e6) + 1 if now.stream_time else None

    def _store(self, heard: Heard, now: WatchState, connection: Connection) -> None:
        stream_time = now.stream_time
        changes: dict[str, Any] = {
            "held_until": time() + state.LEASE_SECONDS,
            "connected": connection.is_open,
            "error": None if connection.is_open else connection.problem or now.error,
            "events": WatchState.events + heard.count,
            "malformed": WatchState.malformed + heard.malformed,
        }
        if heard.cursor:
            changes |= {"cursor": heard.cursor, "stream_url": self._url}
            self._failures, self._by_time = 0, False
        if heard.last_at:
            changes |= {"stream_time": heard.last_at, "behind": max(time() - heard.last_at, 0)}
        elif connection.is_open and stream_time is None:
            changes["stream_time"] = time()
        # A process that has lost the stream meanwhile must not write what its successor will hear too.
        if not state.change(WatchState.holder == self._holder, **changes):
            db.session.rollback()
            self.close()
            return
        if heard.missed_some:
            self._gap_start = stream_time
        if self._gap_start and (heard.missed_some or heard.first_at):
            _note_gap(self._gap_start, heard.first_at or time())
            self._gap_start = None if heard.first_at else self._gap_start
        if refused := _take_all_but_the_unstorable(heard.events):
            state.change(malformed=WatchState.malformed + refused)
        db.session.commit()


def _take_all_but_the_unstorable(events: Sequence[Event]) -> int:
    """Returns how many were left out. One such event would otherwise hold the stream up for ever."""
    try:
        with db.session.begin_nested():
            intake.take(events)
    except (OperationalError, InterfaceError):
        raise  # the database's fault, so the events are asked for again
    except Exception as error:
        if half := len(events) // 2:
            return _take_all_but_the_unstorable(events[:half]) + _take_all_but_the_unstorable(events[half:])
        log.error("event not stored", exc_info=error)
        return 1
    return 0


def _note_gap(start: float, end: float) -> None:
    end = max(start, end)
    gap = upsert(WatchGap).values(start=start, end=end)
    db.session.execute(gap.on_conflict_do_update(index_elements=["start"], set_={"end": end}))
    # Anyone may have changed their mind unheard. Those known to hide stay hidden.
    db.session.execute(delete(WatchAccount).where(~HIDES))
    db.session.execute(update(WatchAccount).values(vetted_until=0))
