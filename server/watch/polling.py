"""Reading the sources that have to be asked, each in its turn and none waiting for another."""

from collections.abc import Callable
from copy import deepcopy
from time import time

from flask import Flask
from sqlalchemy import select, update

from ml.support.errors import InputError
from server.collectors.base import Json
from server.collectors.faults import MALFORMED, PlatformError
from server.database.connection import db, write_lock
from server.database.tables.watch import WatchSource
from server.watch import intake, state
from server.watch.events import Event
from server.watch.settings import watch_settings
from server.watch.sources import accounts, feeds, mastodon
from server.watch.threads import TaskPool

_POLLERS: dict[str, Callable[[WatchSource, Json], list[Event]]] = {
    "feed": feeds.poll,
    "account": accounts.poll,
    "mastodon": mastodon.poll,
    "tag": mastodon.poll,
}


class Poller:
    def __init__(self, app: Flask) -> None:
        self._tasks = TaskPool(app, size=6)

    def step(self) -> None:
        due = select(WatchSource.kind, WatchSource.value).where(
            WatchSource.kind.in_(_POLLERS), WatchSource.due_at <= time()
        )
        for kind, value in db.session.execute(due.order_by(WatchSource.due_at)).all():
            self._tasks.start(f"{kind}:{value}", poll, kind, value)


def read(source: WatchSource, place: Json) -> list[Event]:
    """What is new since `place`, which moves on. Stores nothing."""
    try:
        return _POLLERS[source.kind](source, place)
    except (InputError, PlatformError):
        raise
    except MALFORMED:
        raise InputError("Its reply could not be read.") from None


def poll(kind: str, value: str) -> None:
    """Read one source, and store what is new together with how far it has been read."""
    this, pause = update(WatchSource).filter_by(kind=kind, value=value), watch_settings().watch_poll_seconds
    source = db.session.get(WatchSource, (kind, value))
    if source is None:
        return
    db.session.expunge(source)
    db.session.execute(this.values(due_at=time() + pause))
    db.session.commit()
    place = deepcopy(source.place)
    try:
        events = read(source, place)
    except (InputError, PlatformError) as error:
        wait = max(pause, getattr(error, "seconds", 0))
        db.session.execute(this.values(error=str(error), due_at=time() + wait))
    else:
        write_lock()
        account = place.pop("account", source.account)
        saving = this.values(place=place, account=account, read_at=time(), error=None)
        # Watch may have been turned off, or the source removed, while it was being read.
        if state.is_on() and db.session.connection().execute(saving).rowcount:
            intake.take(events)
    db.session.commit()
