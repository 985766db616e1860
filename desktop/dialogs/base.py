"""What the dialogs share: a title, a line for faults, standard buttons and a worker."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QWidget

from desktop.views.widgets import Item, button, down, label
from desktop.worker import Worker


class Dialog(QDialog):
    def __init__(self, parent: QWidget, title: str, verb: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setMinimumWidth(480)
        self.worker = Worker(self)
        self.worker.failed.connect(self.show_fault)
        self.fault = label(tone="bad")
        self.go = button(verb, self.submit, "primary")
        self.leave = button("Cancel", self.reject)
        self.finished.connect(self.deleteLater)

    def arrange(self, *items: Item, grow: Item = None) -> None:
        buttons = QDialogButtonBox()
        buttons.addButton(self.go, QDialogButtonBox.ButtonRole.AcceptRole)
        buttons.addButton(self.leave, QDialogButtonBox.ButtonRole.RejectRole)
        title = label(self.windowTitle(), scale=1.35, bold=True)
        self.setLayout(down(title, *items, self.fault, buttons, grow=grow, spacing=12, margin=20))
        self.go.setDefault(True)
        self.fault.hide()
        self.resize(self.minimumWidth(), self.heightForWidth(self.minimumWidth()))

    def fit(self) -> None:
        """Qt does not grow a window for wrapped text; new widgets count from the next turn of its loop."""
        QTimer.singleShot(0, self, self._grow)

    def submit(self) -> None:
        self.accept()

    def show_fault(self, message: str) -> None:
        self.fault.setText(message)
        self.fault.setVisible(bool(message))
        self.fit()

    def _grow(self) -> None:
        self.resize(self.width(), max(self.height(), self.heightForWidth(self.width())))
