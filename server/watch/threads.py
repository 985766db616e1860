"""Background threads with a database session. They log their errors and never block the process's exit."""

import logging
from collections.abc import Callable
from threading import Event, Lock, Thread
from typing import Any

from flask import Flask
from sqlalchemy.exc import OperationalError

from server.watch import storage_faults

log = logging.getLogger(__name__)

_PAUSE_AFTER_AN_ERROR = 2  # seconds


def _run_logged(app: Flask, work: Callable[..., Any], *arguments: object) -> Any:
    """Returns what the work returned, or the error that it raised."""
    try:
        with app.app_context():
            return work(*arguments)
    except Exception as error:
        log.error("watch fault", exc_info=error)
        if isinstance(error, OperationalError):
            storage_faults.record(app.config["SETTINGS"].home)
        return error


class Loops:
    """Functions that are called over and over, each on its own thread, until all are stopped together."""

    def __init__(self, app: Flask) -> None:
        self._app, self._stopped = app, Event()

    def add(
        self, step: Callable[[], object], pause: float, on_stop: Callable[[], None] | None = None
    ) -> Thread:
        """`step` is called again at once when it returns True, and otherwise after `pause` seconds."""

        def run() -> None:
            while not self._stopped.is_set():
                outcome = _run_logged(self._app, step)
                if isinstance(outcome, Exception):
                    self._stopped.wait(max(pause, _PAUSE_AFTER_AN_ERROR))
                elif outcome is not True:
                    self._stopped.wait(pause)
            if on_stop:
                on_stop()

        thread = Thread(target=run, name="watch", daemon=True)
        thread.start()
        return thread

    def stop(self) -> None:
        self._stopped.set()


class TaskPool:
    """Runs up to `size` tasks at once, and never two of the same name. It queues nothing."""

    def __init__(self, app: Flask, size: int) -> None:
        self._app, self._size = app, size
        self._running: dict[str, Thread] = {}
        self._lock = Lock()

    def running(self) -> set[str]:
        with self._lock:
            self._running = {name: thread for name, thread in self._running.items() if thread.is_alive()}
            return set(self._running)

    def has_room(self) -> bool:
        return len(self.running()) < self._size

    def start(self, name: str, work: Callable[..., object], *arguments: object) -> Thread | None:
        """The task's thread, which may be one that was already running; None when there is no room."""
        has_room = self.has_room()
        with self._lock:
            if has_room and name not in self._running:
                self._running[name] = Thread(
                    target=_run_logged, args=(self._app, work, *arguments), daemon=True
                )
                self._running[name].start()
            return self._running.get(name)
