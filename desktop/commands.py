"""What the menus and buttons do to whole batches and to the server."""

from collections.abc import Callable, Sequence
from functools import partial
from importlib.metadata import version
from pathlib import Path

from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QApplication, QMessageBox, QWidget

from desktop.batch.format import SUFFIX
from desktop.batch.sources import Source
from desktop.dialogs import files
from desktop.dialogs.columns import ColumnsDialog
from desktop.dialogs.new_batch import NewBatchDialog
from desktop.dialogs.retrain import RetrainDialog
from desktop.dialogs.sharers import SharersDialog
from desktop.session import Session
from desktop.views.widgets import confirm
from desktop.wording import CAVEAT


class Commands:
    def __init__(self, window: QWidget, session: Session, tell: Callable[[str], object]) -> None:
        self._window, self._session, self._tell = window, session, tell
        self._retraining: RetrainDialog | None = None

    def choose_files(self) -> None:
        files.choose_inputs(self._window, self.open_paths)

    def choose_folder(self) -> None:
        files.choose_folder(self._window, self.open_paths)

    def open_paths(self, paths: Sequence[Path]) -> None:
        if len(paths) == 1 and paths[0].suffix.lower() == SUFFIX:
            self._session.open(paths[0])
        else:
            self.new_batch([Source(path) for path in paths])

    def take(self, data: QMimeData) -> None:
        """What was dropped or pasted."""
        if paths := files.dropped(data):
            self.open_paths(paths)
        else:
            text = data.text() or "\n".join(url.toString() for url in data.urls())
            self.new_batch([Source(text=text)] if text.strip() else [])

    def paste(self) -> None:
        self.take(QApplication.clipboard().mimeData() or QMimeData())

    def new_batch(self, sources: Sequence[Source] = ()) -> None:
        dialog = NewBatchDialog(self._window, self._session, sources)
        dialog.created.connect(
            lambda path, sharers: self._session.open(path, self._find_all_sharers if sharers else None)
        )
        dialog.open()

    def choose_columns(self) -> None:
        if batch := self._session.batch:
            ColumnsDialog(self._window, self._session, batch).open()

    def save_copy(self) -> None:
        if batch := self._session.batch:

            def save(path: Path) -> None:
                self._session.worker.submit(
                    partial(batch.save_copy, path), lambda _: self._tell(f"Saved {path.name}")
                )

            files.choose_target(self._window, Path(batch.name).stem, {SUFFIX: "Factlight batch"}, save)

    def delete_batch(self) -> None:
        question = (
            "Delete this batch and its results and notes? Your input file and the labels on the server stay."
        )
        confirm(self._window, question, "Delete", self._session.delete)

    def retrain(self) -> None:
        self._retraining = self._retraining or RetrainDialog(self._window, self._session.connection)
        self._retraining.show()

    def about(self) -> None:
        QMessageBox.about(self._window, "About Factlight", f"Factlight {version('factlight')}\n\n{CAVEAT}")

    def _find_all_sharers(self) -> None:
        if batch := self._session.batch:
            SharersDialog(self._window, self._session, range(len(batch.rows))).open()
