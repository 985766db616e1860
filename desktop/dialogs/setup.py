"""Setting the server up: its evidence, Watch, starting at login, and the platforms."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QPushButton, QWidget

from desktop.dialogs.base import Dialog
from desktop.dialogs.login import LoginDialog
from desktop.remote.client import Client, Login, StepOutcome
from desktop.session import Session
from desktop.views.panel import Panel, heading, link
from desktop.views.widgets import STRETCH, Item, across, button, down, label, progress_bar
from ml.schema.status import JobStatus, SetupStatus, SetupStep


class StepLine(QWidget):
    """One step, which follows its own download."""

    def __init__(self, dialog: "SetupDialog", session: Session, step: SetupStep, page: str) -> None:
        super().__init__()
        self._dialog, self._session, self._step = dialog, session, step
        self.state = label("Done" if step.done else "", "good", wrap=False)
        self.go, self.stop = button("Set up", self._begin), button("Stop", self._cancel)
        self.outcome, self._bar = label(step.missing or "", "caution"), progress_bar(1000)
        self._job_id = ""
        top = across(label(step.title, bold=True, wrap=False), STRETCH, self.state, self.go, self.stop)
        # The steps for loading the extension depend on the browser, so the server's page shows them.
        steps = link("The steps for your browser", page) if step.name == "extension" and not step.done else []
        self.setLayout(down(top, label(step.about, "muted"), self.outcome, *steps, self._bar, spacing=3))
        self.go.setVisible(not step.done)
        self.outcome.setVisible(bool(step.missing))
        self._show_running(False)

    def _begin(self) -> None:
        self.go.setEnabled(False)
        run = partial(Client.set_up, step=self._step.name)
        self._dialog.worker.submit(self._session.call(run), self._begun, self._failed)

    def _cancel(self) -> None:
        self._dialog.worker.submit(self._session.call(partial(Client.cancel, job_id=self._job_id)))

    def _begun(self, outcome: StepOutcome) -> None:
        if outcome.job:
            self._follow(outcome.job)
        else:
            self._done(outcome.message)

    def _follow(self, job: JobStatus) -> None:
        self._job_id = job.id
        if job.state == "done":
            self._dialog.worker.submit(
                self._session.call(Client.setup), partial(self._ended, job), self._failed
            )
        elif job.state in ("queued", "running"):
            self._show_running(True)
            self._say(job.message or "Waiting…", "muted")
            self._bar.setValue(int(1000 * job.progress))
            ask = self._session.call(partial(Client.job, job_id=job.id))
            QTimer.singleShot(400, self, lambda: self._dialog.worker.submit(ask, self._follow, self._failed))
        else:
            self._failed(job.error or "It was stopped.")

    def _ended(self, job: JobStatus, status: SetupStatus) -> None:
        """A job can end with part of its work undone, so the server's status decides."""
        if undone := next((s for s in status.steps if s.name == self._step.name and not s.done), None):
            self._failed(f"{job.message} {undone.missing or ''}".strip())
        else:
            self._done(f"{job.message} To use it on an open batch, choose Check Again.".strip())

    def _done(self, message: str) -> None:
        self._show_running(False)
        self._say(message, "good")
        self.go.hide()
        self.state.setText("Done")

    def _failed(self, message: str) -> None:
        self._show_running(False)
        self._say(message, "bad")
        self.go.setEnabled(True)

    def _show_running(self, running: bool) -> None:
        self._bar.setVisible(running)
        self.stop.setVisible(running)

    def _say(self, message: str, tone: str) -> None:
        self.outcome.setText(message)
        self.outcome.setProperty("tone", tone)
        self.outcome.style().polish(self.outcome)
        self.outcome.show()


class SetupDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, "Set up", "Close")
        self._session, self._panel = session, Panel()
        self.steps: dict[str, StepLine] = {}
        self.logins: dict[str, QPushButton] = {}
        self._platforms: dict[str, Login] = {}
        self.arrange(label("A download goes on if you close this.", "muted"), self._panel, grow=self._panel)
        self.leave.hide()
        self.resize(700, min(760, self.screen().availableSize().height() - 60))
        self._panel.show_hint("Asking the server…")
        ask = session.call(lambda client: (client.setup(), client.logins(), f"{client.address}/setup"))
        self.worker.submit(ask, lambda found: self._panel.show_parts(self._parts(*found)))

    def _parts(self, status: SetupStatus, logins: list[Login], page: str) -> Iterator[Item]:
        self.steps = {step.name: StepLine(self, self._session, step, page) for step in status.steps}
        self.logins = {login.name: button("", partial(self._connect, login.name)) for login in logins}
        self._show_logins(logins)
        yield down(*self.steps.values(), spacing=14)
        yield heading("Platforms, for Find Sharers")
        for login in logins:
            yield across(label(login.title, bold=True, wrap=False), STRETCH, self.logins[login.name])

    def _show_logins(self, logins: list[Login]) -> None:
        self._platforms = {login.name: login for login in logins}
        for login in logins:
            self.logins[login.name].setText("Connected; change…" if login.connected else "Connect…")

    def _connect(self, name: str) -> None:
        dialog = LoginDialog(self, self._session, self._platforms[name])
        dialog.accepted.connect(
            lambda: self.worker.submit(self._session.call(Client.logins), self._show_logins)
        )
        dialog.open()
