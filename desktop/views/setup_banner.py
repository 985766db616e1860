"""What the server still lacks, with the way to fix it."""

from PySide6.QtWidgets import QFrame

from desktop.dialogs.setup import SetupDialog
from desktop.preferences import Preferences
from desktop.remote.client import Client
from desktop.session import Session
from desktop.views.widgets import across, button, label
from desktop.worker import Worker
from ml.schema.status import SetupStatus, SetupStep

_SAID = 2


class SetupBanner(QFrame):
    def __init__(self, session: Session, preferences: Preferences) -> None:
        super().__init__()
        self.setObjectName("advice")
        self._session, self._preferences, self._worker = session, preferences, Worker(self)
        self._missing: list[SetupStep] = []
        self.message, self.fix = label(), button("Set up…", self.open_dialog)
        self.later = button("Not now", self._put_off, "link")
        self.setLayout(across(self.message, self.fix, self.later, grow=self.message, margin=6, spacing=12))
        self.setContentsMargins(6, 0, 6, 0)
        self.hide()

    def ask(self) -> None:
        """A server that cannot be reached is reported elsewhere."""
        self._worker.submit(self._session.call(Client.setup), self._show, lambda _: self.hide())

    def open_dialog(self) -> None:
        dialog = SetupDialog(self.window(), self._session)
        dialog.finished.connect(self.ask)
        dialog.open()

    def _show(self, status: SetupStatus) -> None:
        put_off, is_admin = self._preferences.text("put_off").split(), self._session.role == "admin"
        self._missing = [step for step in status.steps if step.missing and step.name not in put_off]
        said = [step.missing or "" for step in self._missing[:_SAID]]
        self.message.setText(" ".join(said if is_admin else [*said, "The server's admin can set that up."]))
        self.fix.setVisible(is_admin)
        self.setVisible(bool(self._missing))

    def _put_off(self) -> None:
        names = [*self._preferences.text("put_off").split(), *(step.name for step in self._missing)]
        self._preferences.setValue("put_off", " ".join(names))
        self.hide()
