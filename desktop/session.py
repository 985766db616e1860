"""The open batch and its run, for every part of the window to share."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

from desktop.batch.grouping import group_afresh
from desktop.batch.runner import Runner
from desktop.batch.store import Batch
from desktop.progress import Progress
from desktop.remote.client import Client
from desktop.remote.connection import Connection
from desktop.remote.desk import Desk
from desktop.worker import Worker

T = TypeVar("T")


class Session(QObject):
    leaving = Signal()  # the last moment to change the open batch
    opened = Signal()  # another batch, or none
    ticked = Signal()  # the batch, its run or the connection may have changed
    finished = Signal()  # a run has done all of its work
    gone = Signal(Path)  # a batch that was deleted or moved
    failed = Signal(str)

    def __init__(self, connection: Connection, parent: QObject) -> None:
        super().__init__(parent)
        self.connection = connection
        self.folder = connection.local.home / "batches"
        self.batch: Batch | None = None
        self.runner: Runner | None = None
        self.labelling = Progress()
        self.worker = Worker(self)  # changes to the batch, in the order in which the user made them
        self.worker.failed.connect(self.failed)
        self._clock = QTimer(self, interval=200)
        self._clock.timeout.connect(self._tick)

    @property
    def running(self) -> bool:
        return bool(self.runner and self.runner.alive and not self.runner.paused)

    @property
    def role(self) -> str | None:
        health = self.connection.health
        return health.role if health else None

    def call(self, ask: Callable[[Client], T]) -> Callable[[], T]:
        """Work for a worker that calls the server."""

        def work() -> T:
            with self.connection.client() as client:
                return ask(client)

        return work

    def call_desk(self, ask: Callable[[Desk], T]) -> Callable[[], T]:
        return self.call(lambda client: ask(Desk(client)))

    def open(self, path: Path, then: Callable[[], object] | None = None) -> None:
        if self.batch and self.batch.path == path:
            return

        def load() -> Batch:
            if not path.exists():
                self.gone.emit(path)
            batch = Batch(path)
            if not path.resolve().is_relative_to(self.folder.resolve()):
                batch.pause_without_searches()
            return batch

        def loaded(batch: Batch) -> None:
            self._adopt(batch)
            if then:
                then()

        self.worker.submit(load, loaded)

    def close(self) -> None:
        self._adopt(None)

    def shut_down(self) -> None:
        """Labels on their way are all sent, while the server answers. Finished rows are on disk already."""
        self.leaving.emit()
        self._stop()
        self._clock.stop()
        if self.batch:
            self.worker.submit(self.batch.close)
        self.worker.wait(10, lambda: self.batch and self.batch.revision)

    def delete(self) -> None:
        if batch := self.batch:
            self.close()
            self.worker.submit(batch.path.unlink, lambda _: self.gone.emit(batch.path))

    def toggle_pause(self) -> None:
        pause = self.running
        if pause and self.runner:
            self.runner.pause()
        self.change(lambda batch: batch.set_paused(pause), then_run=not pause)

    def cancel(self) -> None:
        if self.runner:
            self.runner.cancel()
        self._stop()
        self.change(Batch.cancel)

    def stop_labelling(self) -> None:
        self.labelling.cancelled = True

    def retry_failed(self) -> None:
        self.change(Batch.retry_failed, then_run=True)

    def group_afresh(self) -> None:
        self.change(group_afresh, then_run=True)

    def find_sharers(self, numbers: Sequence[int], platforms: Sequence[str]) -> None:
        self.change(lambda batch: batch.ask_for_sharers(numbers, platforms), then_run=True)

    def change(self, edit: Callable[[Batch], object], then_run: bool = False) -> None:
        if (batch := self.batch) is None:
            return

        def work() -> None:
            edit(batch)
            if then_run:
                batch.set_paused(False)

        self.worker.submit(work, lambda _: self._run() if then_run and batch is self.batch else None)
        self._clock.start()
        self.ticked.emit()

    def _adopt(self, batch: Batch | None) -> None:
        self.leaving.emit()
        self._stop()
        if self.batch:
            self.worker.submit(self.batch.close)
        self.batch = batch
        if batch and not batch.paused:
            self._run()
        self.opened.emit()
        self.ticked.emit()

    def _run(self) -> None:
        if self.runner and self.runner.alive:
            self.runner.resume()
        elif self.batch and self.batch.unfinished:
            self.runner = Runner(self.batch, self.connection)
        self._clock.start()
        self.ticked.emit()

    def _stop(self) -> None:
        if self.runner:
            self.runner.stop()
            self.runner = None

    def _tick(self) -> None:
        if runner := self.runner:
            ended = not runner.alive
            if message := runner.fault or runner.warning:
                runner.warning = ""
                self.failed.emit(message)
            if ended:
                self.runner = None
                if not runner.fault and self.batch and not self.batch.paused:
                    self._run()  # rows may have been queued just as it ended
                if self.batch and not self.batch.unfinished:
                    self.finished.emit()
        elif not self.worker.pending:
            self._clock.stop()
        self.ticked.emit()
