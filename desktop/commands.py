"""What the menus, shortcuts and buttons do."""

from collections.abc import Callable, Sequence
from functools import partial
from importlib.metadata import version
from pathlib import Path

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QUndoStack
from PySide6.QtWidgets import QApplication, QMessageBox, QWidget

from desktop.batch.format import SUFFIX
from desktop.batch.sources import Source
from desktop.dialogs import files
from desktop.dialogs.export import ExportDialog
from desktop.dialogs.new_batch import NewBatchDialog
from desktop.dialogs.retrain import RetrainDialog
from desktop.dialogs.sharers import SharersDialog
from desktop.labels import Relabel
from desktop.session import Session
from desktop.views.articles import ArticlesPage
from desktop.views.widgets import confirm, open_link
from desktop.wording import CAVEAT, counted, is_web_link
from ml.records import Label

UNCONFIRMED_LABELS = 20


class Commands:
    def __init__(
        self, window: QWidget, session: Session, page: ArticlesPage, tell: Callable[[str], object]
    ) -> None:
        self._window, self._session, self._page, self._tell = window, session, page, tell
        self._retraining: RetrainDialog | None = None
        self.history = QUndoStack(window)
        session.opened.connect(self.history.clear)
        page.detail.label_chosen.connect(self._label_shown)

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
        dialog = NewBatchDialog(self._window, self._session.folder, sources)
        dialog.created.connect(
            lambda path, sharers: self._session.open(path, self._find_all_sharers if sharers else None)
        )
        dialog.open()

    def export(self) -> None:
        if batch := self._session.batch:
            dialog = ExportDialog(self._window, batch, self._page.table.content.order)
            dialog.saved.connect(self._tell)
            dialog.open()

    def save_copy(self) -> None:
        if batch := self._session.batch:

            def save(path: Path) -> None:
                self._session.worker.submit(
                    partial(batch.save_copy, path), lambda _: self._tell(f"Saved {path.name}")
                )

            files.choose_target(self._window, Path(batch.name).stem, {SUFFIX: "Factlight batch"}, save)

    def delete_batch(self) -> None:
        question = "Delete this batch and its results? Your input file and the labels on the server stay."
        confirm(self._window, question, "Delete", self._session.delete)

    def label(self, label: Label | None) -> None:
        """After a single row the selection moves on, so that a list is labelled one key a row."""
        table = self._page.table
        numbers = table.selected_numbers()
        if len(numbers) > UNCONFIRMED_LABELS:
            question = (
                f"Change the label of {counted(len(numbers), 'row')}? Labels decide verdicts on this server."
            )
            confirm(self._window, question, "Label them", partial(self._relabel, numbers, label))
        elif numbers:
            self._relabel(numbers, label)
            if label and len(numbers) == 1:
                table.go_to(table.currentIndex().row() + 1)

    def copy_links(self) -> None:
        rows, numbers = self._page.table.content.items, self._page.table.selected_numbers()
        QApplication.clipboard().setText("\n".join(rows[n].url for n in numbers if is_web_link(rows[n].url)))

    def open_in_browser(self) -> None:
        if entry := self._page.detail.entry:
            open_link(entry.row.url)

    def only_this_site(self) -> None:
        if entry := self._page.detail.entry:
            self._page.filters.change(site=entry.row.site or None)

    def find_sharers(self, selected: bool) -> None:
        table = self._page.table
        SharersDialog(
            self._window, self._session, table.selected_numbers() if selected else table.content.order
        ).open()

    def retrain(self) -> None:
        self._retraining = self._retraining or RetrainDialog(self._window, self._session.connection)
        self._retraining.show()

    def about(self) -> None:
        QMessageBox.about(self._window, "About Factlight", f"Factlight {version('factlight')}\n\n{CAVEAT}")

    def _find_all_sharers(self) -> None:
        if batch := self._session.batch:
            SharersDialog(self._window, self._session, range(len(batch.rows))).open()

    def _label_shown(self, label: Label | None) -> None:
        if entry := self._page.detail.entry:
            self._relabel([entry.row.number], label)

    def _relabel(self, numbers: list[int], label: Label | None) -> None:
        self.history.push(Relabel(self._session, numbers, label))
