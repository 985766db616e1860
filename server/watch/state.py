"""Watch's one row of state: whether it is on, and how far it has read."""

from time import time
from typing import Any

from sqlalchemy import ColumnElement, select, update

from server.database.connection import db, insert_new, write_lock
from server.database.tables.watch import WatchState

_IS_ON = select(WatchState.on)  # built once: every process asks each second


def current() -> WatchState | None:
    """None until Watch has been turned on once."""
    return db.session.scalar(select(WatchState).execution_options(populate_existing=True))


def is_on() -> bool | None:
    return db.session.connection().scalar(_IS_ON)


def corrected_time() -> float:
    """This machine's time, less the error that the stream's server shows it to have."""
    return time() - (db.session.scalar(select(WatchState.clock_error).where(WatchState.connected)) or 0)


def change(*only_if: ColumnElement[bool], **values: Any) -> bool:
    write_lock()
    return db.session.connection().execute(update(WatchState).where(*only_if).values(values)).rowcount > 0


def turn_on(with_stream: bool | None = None) -> None:
    """With None, the stream is read unless it was declined the last time."""
    write_lock()
    insert_new(WatchState, [{"id": 1, "tidied_at": time()}])
    change(on=True, with_stream=WatchState.with_stream if with_stream is None else with_stream)
    db.session.commit()


def turn_off() -> None:
    change(on=False)
    db.session.commit()


def add_bytes_used(size: int) -> None:
    """Count bytes toward the disk cap until it is next measured."""
    change(bytes_used=WatchState.bytes_used + size)
