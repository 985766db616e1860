"""Values stored by name, each with a stamp that changes with it, so that a process knows when to reload."""

import threading
from collections.abc import Callable
from typing import Generic, TypeVar
from uuid import uuid4

from sqlalchemy import bindparam, select

from server.database.connection import db, upsert
from server.database.tables.evidence import Edition

Value = TypeVar("Value")

_STAMP = select(Edition.stamp).where(Edition.name == bindparam("name"))  # built once: every check asks


def publish(name: str, content: bytes = b"") -> None:
    """Other processes see it once the caller commits."""
    row = {"stamp": uuid4().hex, "content": content}
    statement = upsert(Edition).values(name=name, **row)
    changes = {column: statement.excluded[column] for column in row}
    db.session.execute(statement.on_conflict_do_update(index_elements=["name"], set_=changes))


def stamp_of(name: str) -> str | None:
    return db.session.connection().scalar(_STAMP, {"name": name})


def content_of(name: str) -> bytes:
    return db.session.execute(select(Edition.content).where(Edition.name == name)).scalar_one()


class Cached(Generic[Value]):
    """Calls `load` again whenever the stamp of this name has changed."""

    def __init__(self, name: str, load: Callable[[], Value]) -> None:
        self._name, self._load = name, load
        self._lock = threading.Lock()
        self._held: tuple[str, Value] | None = None

    def current(self) -> Value | None:
        """One small query, unless the stamp has changed. None until the name is published."""
        stamp = stamp_of(self._name)
        if stamp is None:
            return None
        with self._lock:
            if self._held is None or self._held[0] != stamp:
                self._held = stamp, self._load()
            return self._held[1]
