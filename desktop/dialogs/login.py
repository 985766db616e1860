"""Connecting a platform. The server says what to ask, and never gives a secret back."""

from collections.abc import Callable

from PySide6.QtWidgets import QLineEdit, QWidget

from desktop.dialogs.base import Dialog
from desktop.remote.client import Client, Login
from desktop.session import Session
from desktop.views.widgets import STRETCH, Item, across, button, down, label


class LoginDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, login: Login) -> None:
        super().__init__(parent, f"Connect {login.title}", "Save")
        self._session, self._name = session, login.name
        self.fields: dict[str, QLineEdit] = {}
        parts: list[Item] = [label(login.terms)]
        for asked in login.questions:
            field = self.fields[asked.name] = QLineEdit(asked.value)
            field.setAccessibleName(asked.question)
            if asked.secret:
                field.setEchoMode(QLineEdit.EchoMode.Password)
                field.setPlaceholderText("Type it again, or it is cleared" if login.connected else "")
            parts.append(down(label(asked.question, "muted"), field, spacing=3))
        self.remove = button(
            "Disconnect", lambda: self._send(lambda c: c.disconnect_platform(login.name)), "link"
        )
        self.arrange(*parts, across(self.remove, STRETCH))
        self.remove.setVisible(login.connected)

    def submit(self) -> None:
        answers = {name: field.text() for name, field in self.fields.items()}
        self._send(lambda client: client.connect_platform(self._name, answers))

    def _send(self, change: Callable[[Client], None]) -> None:
        self.worker.submit(self._session.call(change), lambda _: self.accept())
