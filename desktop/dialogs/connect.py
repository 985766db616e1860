"""Choosing between the local server and a team's."""

from PySide6.QtWidgets import QLineEdit, QWidget

from desktop.dialogs.base import Dialog
from desktop.remote.connection import Connection, team_from
from desktop.views.widgets import down, frame, label, radio


class ConnectDialog(Dialog):
    def __init__(self, parent: QWidget, connection: Connection) -> None:
        super().__init__(parent, "Connect to a server", "Connect")
        self._connection, team = connection, connection.team
        self.local = radio("This computer", checked=team is None)
        self.team = radio("A team's server", checked=team is not None)
        self.address = QLineEdit(
            team.address if team else "", placeholderText="https://factlight.example.org"
        )
        self.token = QLineEdit(
            team.token if team else "", placeholderText="Token", echoMode=QLineEdit.EchoMode.Password
        )
        self.address.setAccessibleName("Address")
        self.token.setAccessibleName("Token")
        note = (
            "Links, texts and labels go to that server. Its admin makes a token with:\n"
            "factlight token create --role analyst"
        )
        fields = frame(down(self.address, self.token, label(note, "muted")))
        fields.setContentsMargins(22, 0, 0, 0)
        fields.setEnabled(team is not None)
        self.team.toggled.connect(fields.setEnabled)
        self.address.textEdited.connect(self._drop_saved_token)
        self.arrange(self.local, self.team, fields)

    def submit(self) -> None:
        to_team, address, token = self.team.isChecked(), self.address.text(), self.token.text()
        self.show_fault("")
        self.go.setEnabled(False)
        self.worker.submit(
            lambda: self._connection.switch(team_from(address, token) if to_team else None),
            lambda _: self.accept(),
        )

    def show_fault(self, message: str) -> None:
        super().show_fault(message)
        self.go.setEnabled(True)

    def _drop_saved_token(self) -> None:
        """It is for the saved address alone."""
        if self._connection.team and self.token.text() == self._connection.team.token:
            self.token.clear()
