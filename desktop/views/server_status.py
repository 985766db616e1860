"""Which server is in use, in the status bar."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from desktop.dialogs.connect import ConnectDialog
from desktop.session import Session
from desktop.views.widgets import across, button, literal
from desktop.worker import Worker


class ServerStatus(QWidget):
    switched = Signal()
    reached = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._worker = session, Worker(self)
        self.button = button("Connecting…", self.choose, "link")
        self.setLayout(across(self.button))
        self.setContentsMargins(0, 0, 10, 2)
        session.ticked.connect(self._refresh)
        self.reached.connect(session.ticked)

    def reach(self) -> None:
        def failed(message: str) -> None:
            self._session.failed.emit(message)
            self._session.ticked.emit()

        self._worker.submit(self._session.call(lambda _: None), lambda _: self.reached.emit(), failed)

    def choose(self) -> None:
        dialog = ConnectDialog(self.window(), self._session.connection)
        dialog.accepted.connect(self.reached)
        dialog.accepted.connect(self.switched)
        dialog.open()

    def _refresh(self) -> None:
        connection = self._session.connection
        place = connection.team.address if connection.team else f"This computer, port {connection.local.port}"
        if connection.health:
            self.button.setText(literal(f"{place} · {connection.health.role}"))
        else:
            self.button.setText(
                "Connecting…" if self._worker.pending else literal(f"{place} · not connected")
            )
