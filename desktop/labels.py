"""Labelling rows, with undo."""

from PySide6.QtGui import QUndoCommand

from desktop.batch.labelling import Labels, relabel
from desktop.batch.store import Batch
from desktop.progress import Progress
from desktop.session import Session
from ml.schema.values import Label


class Relabel(QUndoCommand):
    def __init__(self, session: Session, numbers: list[int], label: Label | None) -> None:
        super().__init__("Label")
        self._session = session
        self._wanted: Labels = dict.fromkeys(numbers, label)
        self._replaced: Labels = {}  # filled on the worker's thread, before any undo runs there

    def redo(self) -> None:
        self._apply(self._wanted, self._replaced)

    def undo(self) -> None:
        self._apply(self._replaced, {})

    def _apply(self, wanted: Labels, replaced: Labels) -> None:
        session, progress = self._session, Progress()

        def work(batch: Batch) -> None:
            session.labelling = progress
            try:
                with session.connection.client() as client:
                    relabel(batch, client, wanted, replaced, progress)
            finally:
                session.labelling = Progress()

        session.change(work)
