"""Choosing which of the user's own columns to show, and which one is the reach."""

from functools import partial

from PySide6.QtWidgets import QCheckBox, QComboBox, QWidget

from desktop.batch import own_columns
from desktop.batch.store import Batch
from desktop.dialogs.base import Dialog
from desktop.session import Session
from desktop.views.panel import Panel
from desktop.views.widgets import down, label, literal
from desktop.wording import one_line

_OFFERED = 200


class ColumnsDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, batch: Batch) -> None:
        super().__init__(parent, "Your columns", "Apply")
        self._session = session
        self.shown: dict[str, QCheckBox] = {}
        self.reach = QComboBox()
        self.reach.setAccessibleName("Reach")
        self.reach.addItem("The number of first posts", None)
        for name in batch.extra_columns[:_OFFERED]:
            self.shown[name] = QCheckBox(literal(one_line(name)))
            self.shown[name].setChecked(name in batch.state.shown_columns)
            self.reach.addItem(one_line(name), name)
        self.reach.setCurrentIndex(max(self.reach.findData(batch.state.reach_column), 0))
        panel = Panel()
        panel.show_parts(self.shown.values())
        reach = down(label("Reach, which lifts a story in the queue", "muted"), self.reach, spacing=3)
        self.arrange(label("Show in the table", "muted"), panel, reach, grow=panel)
        self.resize(480, 420)

    def submit(self) -> None:
        shown = [name for name, box in self.shown.items() if box.isChecked()]
        self._session.change(partial(own_columns.choose, shown=shown, reach=self.reach.currentData()))
        self.accept()
