"""Correcting the words that were read, beside the picture that they came from."""

from functools import partial

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from desktop.batch.correcting import correct
from desktop.batch.details import LineDetails
from desktop.dialogs.base import Dialog
from desktop.session import Session
from desktop.views.evidence import thumbnail
from desktop.views.widgets import STRETCH, across, down
from ml.schema.inputs import MAX_TEXT_CHARS


class CorrectionDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, details: LineDetails) -> None:
        super().__init__(parent, "Correct the words", "Check again")
        self._session, self._number = session, details.entry.row.number
        self.words = QPlainTextEdit(details.entry.text, tabChangesFocus=True)
        self.words.setAccessibleName("Words")
        picture = [down(shown, STRETCH)] if (shown := thumbnail(details.thumbnail, 320)) else []
        both = across(*picture, self.words, grow=self.words, spacing=12)
        self.arrange(both, grow=both)
        self.resize(760, 440)

    def submit(self) -> None:
        words = self.words.toPlainText().strip()
        if not 0 < len(words) <= MAX_TEXT_CHARS:
            self.show_fault(f"Give some words, and at most {MAX_TEXT_CHARS:,} characters.")
            return
        self._session.change(partial(correct, number=self._number, words=words), then_run=True)
        self.accept()
