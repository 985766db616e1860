"""Background work that needs the database. Its threads never keep the process from ending."""

import logging
from collections.abc import Callable
from threading import Event, Lock, Thread
from typing import Any

from flask import Flask

log = logging.getLogger(__name__)


def _attempt(app: Flask, work: Callable[..., Any], *arguments: object) -> Any:
    try:
        with app.app_context():
            return work(*arguments)
    except Exception as error:
        log.error("watch fault", exc_info=error)
        return error


def repeat(
    app: Flask,
    duty: Callable[[], object],
    pause: float,
    until: Event,
    afterwards: Callable[[], None] | None = None,
) -> Thread:
    """Call a duty again and again: at once while it returns True, and else after the pause."""

    def run() -> None:
        while not until.is_set():
            outcome = _attempt(app, duty)
            until.wait(max(pause, 2) if isinstance(outcome, Exception) else 0 if outcome is True else pause)
        if afterwards:
            afterwards()

    thread = Thread(target=run, name="watch", daemon=True)
    thread.start()
    return thread


class Errands:
    """Slow work that runs side by side, one errand for each name."""

    def __init__(self, app: Flask, most: int) -> None:
        self._app, self._most = app, most
        self._running: dict[str, Thread] = {}
        self._lock = Lock()

    def running(self) -> set[str]:
        with self._lock:
            self._running = {name: thread for name, thread in self._running.items() if thread.is_alive()}
            return set(self._running)

    def room(self) -> int:
        return self._most - len(self.running())

    def start(self, name: str, work: Callable[..., object], *arguments: object) -> Thread | None:
        """The errand's thread, which may be one that was already running; None when there is no room."""
        has_room = self.room() > 0
        with self._lock:
            if has_room and name not in self._running:
                self._running[name] = Thread(target=_attempt, args=(self._app, work, *arguments), daemon=True)
                self._running[name].start()
            return self._running.get(name)
