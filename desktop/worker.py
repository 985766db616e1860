"""Network and file work, off the UI thread."""

import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from queue import SimpleQueue
from typing import TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from desktop.faults import explain
from desktop.progress import Cancelled

T = TypeVar("T")


class Worker(QObject):
    """Does its tasks in order on one thread, and calls back on the UI thread."""

    failed = Signal(str)
    _ended = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.pending = 0
        self._tasks: SimpleQueue[Callable[[], None] | None] = SimpleQueue()
        self._newest: object = None
        self._ended.connect(self._deliver, Qt.ConnectionType.QueuedConnection)
        self.destroyed.connect(partial(self._tasks.put, None, True))
        # A daemon, so that quitting never waits for a server.
        threading.Thread(target=self._serve, daemon=True).start()

    def submit(
        self,
        work: Callable[[], T],
        done: Callable[[T], object] | None = None,
        failed: Callable[[str], object] | None = None,
    ) -> None:
        def task() -> None:
            then: Callable[[], object] | None = None
            try:
                outcome = work()
                then = partial(done, outcome) if done else None
            except Cancelled:
                pass
            except Exception as error:
                then = partial(failed or self.failed.emit, explain(error))
            with suppress(RuntimeError):  # the window has gone
                self._ended.emit(then)

        self.pending += 1
        self._tasks.put(task)

    def replace(self, work: Callable[[], T], done: Callable[[T], object]) -> None:
        """Like submit, where only the newest request matters."""
        self._newest = ticket = object()

        def if_wanted() -> T:
            if self._newest is not ticket:
                raise Cancelled
            return work()

        self.submit(if_wanted, lambda outcome: self._newest is ticket and done(outcome))

    def forget(self) -> None:
        """Drop the answer to the last `replace`."""
        self._newest = None

    def wait(self, seconds: float, progress: Callable[[], object]) -> None:
        """Block until the tasks submitted so far have run, or `progress` stands still for this long."""
        reached = threading.Event()
        self._tasks.put(reached.set)
        before = progress()
        while not reached.wait(seconds) and (now := progress()) != before:
            before = now

    def _serve(self) -> None:
        for task in iter(self._tasks.get, None):
            task()
            del task  # it may hold a whole batch

    def _deliver(self, then: Callable[[], object] | None) -> None:
        self.pending -= 1
        if then:
            then()
