"""Choosing what to export, and in which form."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QComboBox, QWidget

from desktop.batch.export import FORMATS, export
from desktop.batch.store import Batch
from desktop.dialogs import files
from desktop.dialogs.base import Dialog
from desktop.progress import Progress
from desktop.session import Session
from desktop.views.widgets import label, progress_bar, radio
from ml.schema.display import counted


class ExportDialog(Dialog):
    saved = Signal(str)

    def __init__(
        self, parent: QWidget, session: Session, batch: Batch, shown: Sequence[int], selected: Sequence[int]
    ) -> None:
        super().__init__(parent, "Export", "Export…")
        self._session, self._batch, self._progress = session, batch, Progress()
        self.format = QComboBox()
        self.format.setAccessibleName("Format")
        for suffix, name in FORMATS.items():
            self.format.addItem(f"{name} ({suffix})", suffix)
        filtered = 0 < len(shown) < len(batch.rows)
        self.shown = radio(f"The {counted(len(shown), 'row')} shown, in the table's order", checked=filtered)
        self.shown.setEnabled(bool(shown))
        self.all = radio(f"All {counted(len(batch.rows), 'row')}, in the input's order", checked=not filtered)
        self.selected = radio(f"The {counted(len(selected), 'selected row')}", checked=False)
        self.selected.setEnabled(bool(selected))
        self._scopes = {self.all: range(len(batch.rows)), self.shown: shown, self.selected: selected}
        self._bar = progress_bar()
        self._clock = QTimer(self, interval=200)
        self._clock.timeout.connect(lambda: self._bar.setValue(self._progress.done))
        note = "Your own columns, labels, notes and shortlist are included."
        if batch.waiting:
            note += f" {counted(batch.waiting, 'row')} still waiting will be marked as not checked yet."
        self.arrange(self.format, *self._scopes, label(note, "muted"), self._bar)
        self._bar.hide()

    def submit(self) -> None:
        suffix = self.format.currentData()
        files.choose_target(
            self, f"{Path(self._batch.name).stem} checked", {suffix: FORMATS[suffix]}, self._write
        )

    def reject(self) -> None:
        self._progress.cancelled = True
        super().reject()

    def show_fault(self, message: str) -> None:
        super().show_fault(message)
        self.go.setEnabled(bool(message))
        self._bar.setVisible(not message)

    def _write(self, path: Path) -> None:
        numbers = next(numbers for scope, numbers in self._scopes.items() if scope.isChecked())
        self._progress = Progress()
        self._bar.setRange(0, len(numbers))
        self._clock.start()
        self.show_fault("")

        def finish(_: None) -> None:
            self.saved.emit(f"Saved {counted(len(numbers), 'row')} to {path.name}")
            self.accept()

        def begin(_: None) -> None:
            if not self._progress.cancelled:
                self.worker.submit(partial(export, self._batch, numbers, path, self._progress), finish)

        self._session.worker.submit(lambda: None, begin)  # labels and notes on their way belong in the file
