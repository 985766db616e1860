"""A box for pasted lists."""

from PySide6.QtCore import QMimeData, Signal
from PySide6.QtWidgets import QPlainTextEdit

EDITABLE_CHARS = 300_000


class PasteBox(QPlainTextEdit):
    pasted_too_long = Signal(str)  # a paste that would freeze the window to lay out, passed on instead

    def __init__(self, name: str, hint: str, lines: int) -> None:
        super().__init__(tabChangesFocus=True, placeholderText=hint)
        self.setAccessibleName(name)
        self.setFixedHeight((lines + 2) * self.fontMetrics().height())

    def insertFromMimeData(self, source: QMimeData) -> None:
        if len(text := source.text()) > EDITABLE_CHARS:
            self.pasted_too_long.emit(f"{self.toPlainText()}\n{text}")
        else:
            super().insertFromMimeData(source)
