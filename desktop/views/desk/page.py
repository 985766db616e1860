"""The queue of cases, beside the selected case."""

from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from desktop.dialogs.ruling import RulingDialog
from desktop.session import Session
from desktop.views.desk.case import CasePanel
from desktop.views.desk.columns import CASES
from desktop.views.table import Table
from desktop.views.widgets import across, beside, button, down, frame, label
from desktop.worker import Worker
from ml.schema.desk import CaseList, CaseView

REFRESH_SECONDS = 15
PAGE = 100
_VIEWS: dict[CaseView, str] = {
    "open": "Open",
    "mine": "Mine",
    "unassigned": "Unassigned",
    "ruled": "Ruled",
    "closed": "Closed",
}
_ABOUT = "Tips, readers' reports, Watch's stories and rows from batches, most pressing first."


class DeskPage(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._asking = session, Worker(self)
        self.found: CaseList | None = None
        self._offset = 0
        self._is_refilling = False
        self.state = label("Asking the server…", "muted")
        self.view, self.search = (
            QComboBox(minimumContentsLength=14),
            QLineEdit(placeholderText="Search cases"),
        )
        self.view.setAccessibleName("Show")
        self.search.setAccessibleName("Search")
        self.search.setMaxLength(200)
        for view, name in _VIEWS.items():
            self.view.addItem(name, view)
        self.earlier, self.later = (
            button("Previous", lambda: self._turn(-1)),
            button("Next", lambda: self._turn(1)),
        )
        self.table, self.case = Table("Cases", CASES, lines=2), CasePanel(session)
        self.table.setSelectionMode(Table.SelectionMode.SingleSelection)
        words = down(label("Desk", scale=1.35, bold=True), self.state, spacing=1)
        top = across(
            words, button("New ruling…", lambda: RulingDialog(self.window(), session).open()), grow=words
        )
        controls = across(self.view, self.search, self.earlier, self.later, grow=self.search)
        self.setLayout(
            down(beside(frame(down(top, controls, self.table, grow=self.table, spacing=10)), self.case, 480))
        )
        self.earlier.hide()
        self.later.hide()

        self._clock = QTimer(self, interval=1000 * REFRESH_SECONDS)
        typing = QTimer(self, singleShot=True, interval=300)
        self.search.textEdited.connect(lambda: typing.start())
        typing.timeout.connect(self.start_over)
        self.view.activated.connect(self.start_over)
        self._clock.timeout.connect(self.refresh)
        self.case.changed.connect(self.refresh)
        self.table.selectionModel().selectionChanged.connect(self._open_selected)
        self._asking.failed.connect(self.state.setText)

    def refresh(self) -> None:
        query = (self.view.currentData(), self.search.text().strip(), self._offset, PAGE)
        self._asking.replace(self._session.call_desk(lambda desk: desk.cases(*query)), self._show)

    def start_over(self) -> None:
        self._offset = 0
        self._turn(0)

    def forget_server(self) -> None:
        """A case's number means another case on another server."""
        self.found = None
        self.table.show_items([])
        self.case.forget_drafts()
        self.start_over()

    def showEvent(self, event: QShowEvent) -> None:
        self._clock.start()
        self.refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self._clock.stop()

    def _turn(self, pages: int) -> None:
        self._offset = max(self._offset + pages * PAGE, 0)
        self.case.open(None)
        self.refresh()

    def _show(self, found: CaseList) -> None:
        """The open case stays open when it leaves the list, as it does once it is ruled on."""
        self.found, self.case.analysts = found, found.analysts
        self.state.setText(_ABOUT if found.cases else f"No case is here. {_ABOUT}")
        for place, (view, name) in enumerate(_VIEWS.items()):
            self.view.setItemText(place, f"{name} ({found.counts.get(view, 0):,})")
        self.earlier.setVisible(self._offset > 0)
        self.later.setVisible(found.more)
        ids, scrolled = [case.id for case in found.cases], self.table.verticalScrollBar().value()
        wanted = self.case.case_id or next(iter(ids), None)
        self._is_refilling = True
        self.table.show_items(found.cases)
        if wanted in ids:
            self.table.go_to(ids.index(wanted))
        self.table.verticalScrollBar().setValue(scrolled)
        self._is_refilling = False
        self.case.open(wanted)

    def _open_selected(self) -> None:
        if not self._is_refilling and (numbers := self.table.selected_numbers()):
            self.case.open(self.table.content.items[numbers[0]].id)
