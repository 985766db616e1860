"""Searching the desk for one case or ruling, and doing something with it."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QLineEdit, QWidget

from desktop.dialogs.base import Dialog
from desktop.remote.desk import Desk
from desktop.session import Session
from desktop.views.cells import Column
from desktop.views.table import Table
from desktop.views.widgets import label

T = TypeVar("T")


class Picker(Dialog, Generic[T]):
    def __init__(
        self,
        parent: QWidget,
        session: Session,
        words: tuple[str, str, str],
        columns: Sequence[Column[T]],
        find: Callable[[Desk, str], Sequence[T]],
        use: Callable[[Desk, T], object],
    ) -> None:
        """`words` are its title, its explanation and its button's verb."""
        title, about, verb = words
        super().__init__(parent, title, verb)
        self._session, self._find, self._use = session, find, use
        self.search, self.table = (
            QLineEdit(placeholderText="Search", maxLength=200),
            Table(title, columns, lines=2),
        )
        self.search.setAccessibleName("Search")
        self.table.setSelectionMode(Table.SelectionMode.SingleSelection)
        self.arrange(label(about, "muted"), self.search, self.table, grow=self.table)
        self.resize(820, 520)
        typing = QTimer(self, singleShot=True, interval=250)
        typing.timeout.connect(self._refresh)
        self.search.textEdited.connect(lambda: typing.start())
        self._refresh()

    def submit(self) -> None:
        if not (numbers := self.table.selected_numbers()):
            self.show_fault("Select one in the list.")
            return
        chosen = self.table.content.items[numbers[0]]
        self.go.setEnabled(False)
        self.worker.submit(
            self._session.call_desk(lambda desk: self._use(desk, chosen)), lambda _: self.accept()
        )

    def show_fault(self, message: str) -> None:
        self.go.setEnabled(True)
        super().show_fault(message)

    def _refresh(self) -> None:
        words = self.search.text().strip()
        self.worker.replace(
            self._session.call_desk(lambda desk: self._find(desk, words)), self.table.show_items
        )
