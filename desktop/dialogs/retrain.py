"""Starting a retraining and following it."""

from collections.abc import Callable

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from desktop.dialogs.base import Dialog
from desktop.remote.client import Client
from desktop.remote.connection import Connection
from desktop.views.widgets import across, button, label, progress_bar
from ml.schema.status import JobStatus

_STATES = {
    "queued": "Waiting",
    "running": "Training",
    "done": "Done",
    "failed": "Failed",
    "cancelled": "Stopped",
}


class RetrainDialog(Dialog):
    """Closing only hides it, so that it can be opened again on the same job."""

    def __init__(self, parent: QWidget, connection: Connection) -> None:
        super().__init__(parent, "Retrain", "Start")
        self.finished.disconnect()
        self._connection = connection
        self.job: JobStatus | None = None
        self._job_server = ""
        self._poll = QTimer(self, singleShot=True, interval=500)
        self._poll.timeout.connect(lambda: self._follow(Client.job))
        self.state, self.bar = label("Not started", bold=True), progress_bar(1000)
        self.stop = button("Stop", lambda: self._follow(_cancelled))
        self.stop.hide()
        self.log = QPlainTextEdit(readOnly=True)
        self.log.setAccessibleName("Log")
        self.leave.setText("Close")
        note = (
            "The server learns from the labels in its database, and uses the new model only if it passes "
            "its checks. Checking goes on meanwhile, and so does the training if you close this."
        )
        self.arrange(
            label(note, "muted"),
            across(self.state, self.stop, grow=self.state),
            self.bar,
            self.log,
            grow=self.log,
        )
        self.resize(620, 440)

    def submit(self) -> None:
        def start() -> JobStatus:
            with self._connection.client() as client:
                self._job_server = client.name
                return client.retrain()

        self.show_fault("")
        self.go.setEnabled(False)
        self.worker.submit(start, self._show)

    def show_fault(self, message: str) -> None:
        super().show_fault(message)
        self.go.setEnabled(True)

    def _follow(self, call: Callable[[Client, str], JobStatus]) -> None:
        job_id = self.job.id if self.job else ""

        def ask() -> JobStatus:
            with self._connection.client() as client:
                if client.name != self._job_server:
                    raise ValueError("The retraining goes on at the server that you left.")
                return call(client, job_id)

        self.worker.submit(ask, self._show)

    def _show(self, job: JobStatus) -> None:
        self.job, active = job, job.state in ("queued", "running")
        self.show_fault(job.error or "")
        rejected = (job.result or {}).get("accepted") is False
        state = "The model in use stays" if rejected else _STATES[job.state]
        outcome = str((job.result or {}).get("reason") or job.message)
        self.state.setText(f"{state}: {outcome}" if outcome and not job.error else state)
        self.bar.setValue(int(job.progress * 1000))
        if (log := "\n".join(job.log)) != self.log.toPlainText():
            self.log.setPlainText(log)
            self.log.verticalScrollBar().setValue(self.log.verticalScrollBar().maximum())
        self.go.setEnabled(not active)
        self.stop.setVisible(active)
        if active:
            self._poll.start()


def _cancelled(client: Client, job_id: str) -> JobStatus:
    client.cancel(job_id)
    return client.job(job_id)
