"""What can be done to the selected or shown rows. A selected story stands for all of its rows."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtGui import QUndoStack
from PySide6.QtWidgets import QApplication, QWidget

from desktop.batch.grouping import take_apart
from desktop.batch.store import Batch
from desktop.dialogs.export import ExportDialog
from desktop.dialogs.sharers import SharersDialog
from desktop.label_question import question_before
from desktop.labels import Relabel
from desktop.session import Session
from desktop.views.articles import ArticlesPage
from desktop.views.widgets import ask, open_link
from desktop.wording import is_web_link
from desktop.worker import Worker
from ml.schema.display import counted
from ml.schema.values import Label


class RowCommands:
    def __init__(
        self, window: QWidget, session: Session, page: ArticlesPage, tell: Callable[[str], object]
    ) -> None:
        self.session, self.page = session, page
        self._window, self._table, self._tell = window, page.table, tell
        self._compared: Sequence[int] = ()
        self._reading = Worker(window)
        self.history = QUndoStack(window)
        session.opened.connect(self._reset)
        session.finished.connect(self._report_changes)
        page.detail.casework.label_chosen.connect(self._label_shown)
        page.detail.casework.star_toggled.connect(lambda: self._shortlist(self._shown_in_detail()))
        page.table.starred.connect(self.shortlist)

    def label(self, label: Label | None) -> None:
        """After a single row the selection moves on, so that a list is labelled one key a row."""
        lines = self._table.selected_numbers()
        self._label(lines, label)
        if label and len(lines) == 1 and lines[0] >= 0:
            self._table.go_to(self._table.currentIndex().row() + 1)

    def shortlist(self) -> None:
        self._shortlist(self._table.selected_numbers())

    def take_apart(self) -> None:
        self.session.change(partial(take_apart, numbers=self._table.selected_rows()))

    def check_again(self, selected: bool) -> None:
        if batch := self.session.batch:
            numbers = self._compared = self._table.selected_rows() if selected else range(len(batch.rows))
            self.session.change(lambda batch: batch.check_again(numbers), then_run=True)

    def find_sharers(self, selected: bool) -> None:
        numbers = self._table.selected_rows() if selected else self._table.listing.shown_rows()
        SharersDialog(self._window, self.session, numbers).open()

    def export(self) -> None:
        if batch := self.session.batch:
            self.page.detail.casework.note.save()
            shown, selected = self._table.listing.shown_rows(), self._table.selected_rows()
            dialog = ExportDialog(self._window, self.session, batch, shown, selected)
            dialog.saved.connect(self._tell)
            dialog.open()

    def copy_links(self) -> None:
        listing, numbers = self._table.listing, self._table.selected_rows()
        self._reading.submit(
            lambda: "\n".join(filter(is_web_link, (listing[number].url for number in numbers))),
            QApplication.clipboard().setText,
        )

    def open_in_browser(self) -> None:
        if dossier := self.page.detail.dossier:
            open_link(dossier.line.url)

    def activate(self) -> None:
        """A double click opens a story onto its rows, and a row in the browser."""
        if (number := self._table.current_number()) is not None and number < 0:
            self._table.set_open(number, True)
        else:
            self.open_in_browser()

    def only_this_site(self) -> None:
        if dossier := self.page.detail.dossier:
            self.page.filters.change(site=dossier.entry.row.site or None)

    def show_all(self) -> None:
        """From the note, Esc only leads back to the table."""
        if not self.page.detail.casework.note.hasFocus():
            self.page.filters.clear_filters()
        self._table.setFocus()

    def _reset(self) -> None:
        self.history.clear()
        self._compared = ()

    def _shown_in_detail(self) -> list[int]:
        return [dossier.line.number] if (dossier := self.page.detail.dossier) else []

    def _shortlist(self, lines: Sequence[int]) -> None:
        numbers, members = self._table.listing.rows_of(lines), self._table.listing.stories.members

        def toggle(batch: Batch) -> None:
            all_on = all(any(batch.rows[n].shortlisted for n in members.get(line, [line])) for line in lines)
            batch.set_fields(numbers, shortlisted=not all_on)

        self.session.change(toggle)

    def _label_shown(self, label: Label | None) -> None:
        self._label(self._shown_in_detail(), label)

    def _label(self, lines: Sequence[int], label: Label | None) -> None:
        listing = self._table.listing
        if question := question_before(listing, lines, label):
            choices = {verb: partial(self._relabel, rows, label) for verb, rows in question.choices.items()}
            ask(self._window, question.text, choices)
        elif lines:
            self._relabel(listing.rows_of(lines), label)

    def _relabel(self, numbers: list[int], label: Label | None) -> None:
        self.history.push(Relabel(self.session, numbers, label))

    def _report_changes(self) -> None:
        def tell(changed: int) -> None:
            self._tell(f"Checked again: {counted(changed, 'row') if changed else 'nothing'} changed")
            self.page.filters.show_only(subset="changed" if changed else None)

        compared, self._compared = self._compared, ()
        if compared and (batch := self.session.batch):
            self.session.worker.submit(lambda: sum(bool(batch.rows[n].change) for n in compared), tell)
