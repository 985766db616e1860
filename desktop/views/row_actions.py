"""What the user decides about the current line: its label, its place on the shortlist and a note."""

from collections.abc import Sequence
from functools import partial
from operator import itemgetter

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QPlainTextEdit, QPushButton, QWidget

from desktop.batch.details import LineDetails
from desktop.batch.rows import Row
from desktop.views.widgets import STRETCH, across, button, down
from desktop.wording import LABEL_NAMES
from ml.schema.values import Label


class NoteBox(QPlainTextEdit):
    written = Signal(int, str)  # a row's number, and its note

    def __init__(self) -> None:
        super().__init__(tabChangesFocus=True, placeholderText="Note for the report (N)")
        self.setAccessibleName("Note")
        self.setFixedHeight(2 * self.fontMetrics().height() + 24)
        self._number: int | None = None
        self._written: dict[int, str] = {}  # the batch may be too busy to have stored them yet
        self._pause = QTimer(self, singleShot=True, interval=700)
        self._pause.timeout.connect(self.save)
        self.textChanged.connect(self._pause.start)

    def edit(self, rows: Sequence[Row]) -> None:
        """A story's note is kept on one of its rows, which never changes under the user's typing."""
        if self.hasFocus() and any(row.number == self._number for row in rows):
            return
        self.save()
        notes = ((row.number, self._written.get(row.number, row.note)) for row in rows)
        number, note = next(filter(itemgetter(1), notes), (rows[0].number if rows else None, ""))
        if number != self._number:
            self._number = number
            self.setPlainText(note)

    def save(self) -> None:
        if self.document().isModified() and self._number is not None:
            self.document().setModified(False)
            note = self._written[self._number] = self.toPlainText().strip()
            self.written.emit(self._number, note)

    def leave_batch(self) -> None:
        self.edit([])
        self._written.clear()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.save()
        super().focusOutEvent(event)


class RowActions(QWidget):
    label_chosen = Signal(object)
    star_toggled = Signal()
    desk_wanted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._label: Label | None = None
        self.labels = {
            value: button(name, partial(self._choose, value)) for value, name in LABEL_NAMES.items()
        }
        self.star, self.note = button("☆ Shortlist", self.star_toggled.emit), NoteBox()
        self.star.setToolTip("Put on the shortlist, or take off it (L)")
        buttons = across(*self.labels.values(), STRETCH, self.star, spacing=5)
        self.to_desk = button("Send to the team's desk", self.desk_wanted.emit, "link")
        self.to_desk.setToolTip("Sends its link and words. Your note stays in this batch (D)")
        self.setLayout(down(buttons, self.note, across(self.to_desk, STRETCH), margin=8, spacing=6))

    def show_details(self, details: LineDetails | None) -> None:
        self.setVisible(details is not None)
        self.note.edit((details.rows or [details.line]) if details else [])
        if details:
            line = details.line
            self._label, what = line.label, f"all {line.size:,} rows" if line.is_story else "this row"
            for value, choice in self.labels.items():
                choice.setToolTip(f"Label {what} as {choice.text().lower()} ({choice.text()[0]})")
                _mark(choice, value == line.label)
            self.star.setText("★ Shortlist" if line.shortlisted else "☆ Shortlist")
            _mark(self.star, line.shortlisted)

    def _choose(self, value: Label) -> None:
        self.label_chosen.emit(None if value == self._label else value)


def _mark(choice: QPushButton, chosen: bool) -> None:
    choice.setProperty("kind", "chosen" if chosen else "")
    choice.setAccessibleDescription("Chosen" if chosen else "")
    choice.style().polish(choice)
