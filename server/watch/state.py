"""Whether Watch is on, and which process listens."""

from time import time
from typing import Any

from sqlalchemy import ColumnElement, or_, select, update

from server.database.connection import db, insert_new, write_lock
from server.database.tables.watch import WatchState

LEASE_SECONDS = 6.0

_ONE_ROW = {"id": 1}
_IS_ON = select(WatchState.on)  # built once: every process asks each second


def current() -> WatchState | None:
    """None until Watch has been turned on once."""
    return db.session.scalar(select(WatchState).execution_options(populate_existing=True))


def is_on() -> bool | None:
    return db.session.connection().scalar(_IS_ON)


def change(*only_if: ColumnElement[bool], **values: Any) -> bool:
    write_lock()
    return db.session.connection().execute(update(WatchState).where(*only_if).values(values)).rowcount > 0


def turn_on(with_stream: bool = True) -> None:
    write_lock()
    insert_new(WatchState, [_ONE_ROW])
    change(on=True, with_stream=with_stream)
    db.session.commit()


def turn_off() -> None:
    change(on=False)
    db.session.commit()


def hold(holder: str) -> bool:
    """Take or renew the right to listen, unless another process has it."""
    free = or_(WatchState.holder == holder, WatchState.held_until < time())
    # Looking first spares the other processes a write each time that they ask.
    held = bool(db.session.scalar(select(WatchState.id).where(free))) and change(
        free, holder=holder, held_until=time() + LEASE_SECONDS
    )
    db.session.commit()
    return held


def release(holder: str) -> None:
    change(WatchState.holder == holder, holder=None, held_until=0, connected=False, error=None)
    db.session.commit()


def grow(size: int) -> None:
    """Count bytes toward the disk cap until it is next measured."""
    change(bytes_used=WatchState.bytes_used + size)
