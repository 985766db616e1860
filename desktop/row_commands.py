"""What can be done to the selected or shown rows. A selected story stands for all of its rows."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtGui import QUndoStack
from PySide6.QtWidgets import QApplication, QWidget

from desktop.batch.correcting import LABELLED
from desktop.batch.grouping import take_apart
from desktop.batch.sending import Sent, false_claim, send_to_desk
from desktop.batch.store import Batch
from desktop.dialogs.correction import CorrectionDialog
from desktop.dialogs.export import ExportDialog
from desktop.dialogs.sharers import SharersDialog
from desktop.label_question import UNCONFIRMED_ROWS, question_before
from desktop.labels import Relabel
from desktop.session import Session
from desktop.views.articles import ArticlesPage
from desktop.views.widgets import ask, confirm, open_link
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
        page.detail.row_actions.label_chosen.connect(self._label_shown)
        page.detail.row_actions.star_toggled.connect(lambda: self._shortlist(self._shown_in_detail()))
        page.detail.correction_wanted.connect(self.correct_words)
        page.detail.row_actions.desk_wanted.connect(
            lambda: self._send(self._table.listing.rows_of(self._shown_in_detail()))
        )
        self.history.indexChanged.connect(page.ruling_offer.hide)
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

    def correct_words(self) -> None:
        if not (details := self.page.detail.details):
            return
        if details.entry.row.label:
            self.session.failed.emit(LABELLED)
        elif details.entry.can_be_corrected:
            CorrectionDialog(self._window, self.session, details).open()
        else:
            self._tell("Only the words of a checked picture, PDF, recording or message can be corrected.")

    def send_to_desk(self) -> None:
        self._send(self._table.selected_rows())

    def check_again(self, selected: bool) -> None:
        if batch := self.session.batch:
            numbers = self._compared = self._table.selected_rows() if selected else range(len(batch.rows))
            self.session.change(lambda batch: batch.check_again(numbers), then_run=True)

    def find_sharers(self, selected: bool) -> None:
        numbers = self._table.selected_rows() if selected else self._table.listing.shown_rows()
        SharersDialog(self._window, self.session, numbers).open()

    def export(self) -> None:
        if batch := self.session.batch:
            self.page.detail.row_actions.note.save()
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
        if details := self.page.detail.details:
            open_link(details.line.url)

    def activate(self) -> None:
        """A double click opens a story onto its rows, and a row in the browser."""
        if (number := self._table.current_number()) is not None and number < 0:
            self._table.set_open(number, True)
        else:
            self.open_in_browser()

    def only_this_site(self) -> None:
        if details := self.page.detail.details:
            self.page.filters.change(site=details.entry.row.site or None)

    def show_all(self) -> None:
        """From the note, Esc only leads back to the table."""
        if not self.page.detail.row_actions.note.hasFocus():
            self.page.filters.clear_filters()
        self._table.setFocus()

    def _reset(self) -> None:
        self.history.clear()
        self._compared = ()

    def _shown_in_detail(self) -> list[int]:
        return [details.line.number] if (details := self.page.detail.details) else []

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
        if label == "fake" and (batch := self.session.batch) and len(numbers) <= UNCONFIRMED_ROWS:
            # The same worker sets the label first, so a label that was refused makes no offer.
            self.session.worker.submit(partial(false_claim, batch, numbers), self.page.ruling_offer.offer)

    def _send(self, numbers: Sequence[int]) -> None:
        if not (batch := self.session.batch) or not numbers:
            return

        def tell(sent: Sent) -> None:
            empty = f" Left out {counted(sent.empty, 'row')} without words or a link." if sent.empty else ""
            self._tell(
                f"Sent {counted(sent.rows, 'row')} to the desk, into {counted(sent.cases, 'case')}.{empty}"
            )

        send = partial(
            self.session.worker.submit, self.session.call_desk(partial(send_to_desk, batch, numbers)), tell
        )
        if len(numbers) > UNCONFIRMED_ROWS:
            confirm(self._window, f"Send {len(numbers):,} rows to the team's desk?", "Send", send)
        else:
            send()

    def _report_changes(self) -> None:
        def tell(changed: int) -> None:
            self._tell(f"Checked again: {counted(changed, 'row') if changed else 'nothing'} changed")
            self.page.filters.show_only(subset="changed" if changed else None)

        compared, self._compared = self._compared, ()
        if compared and (batch := self.session.batch):
            self.session.worker.submit(lambda: sum(bool(batch.rows[n].change) for n in compared), tell)
