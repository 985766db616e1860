"""Running one job under a lease, so that another worker takes over if this one dies."""

import logging
from datetime import UTC, datetime
from importlib import import_module
from threading import Event, Thread
from time import time
from typing import Any, NamedTuple

from sqlalchemy import case, select, update
from sqlalchemy.exc import DBAPIError

from ml.support.errors import InputError
from server.database.connection import db, explain
from server.database.tables.jobs import Job, JobState
from server.jobs.queue import FINISHED, is_due
from server.settings import current_settings

log = logging.getLogger(__name__)

MAX_CRASHES = 3
_LOG_LINES = 200


class Stopped(Exception):
    """The job was cancelled, or another worker has it now."""


class Sleep(Exception):
    """Raise to free the worker. The task runs again after `seconds`, with `changes` made to its arguments."""

    def __init__(self, seconds: float, message: str, **changes: Any) -> None:
        super().__init__(message)
        self.seconds, self.changes = seconds, changes


class _Outcome(NamedTuple):
    """The state in which a run leaves its job, and what else it writes to the record."""

    state: JobState
    changes: dict[str, Any]


class RunningJob:
    """What a task gets. A task may run again after a crash, so its work must be safe to repeat."""

    def __init__(self, job: Job) -> None:
        self.id, self.kind, self.args, self._crashes = job.id, job.kind, dict(job.args), job.crashes
        self._update_if_held = update(Job).filter_by(id=job.id, attempts=job.attempts, state="running")
        self._progress, self._message, self._log = job.progress, "Starting", list(job.log)
        self._stopped, self._ended = job.cancelling, Event()
        self._engine, self._lease = db.engine, current_settings().job_lease_seconds

    def progress(self, fraction: float | None = None, message: str | None = None) -> None:
        """Report how far the work is; a new message joins the log. Raises `Stopped` when it should end."""
        if self._stopped:
            raise Stopped
        self._progress = self._progress if fraction is None else min(max(float(fraction), 0), 1)
        if message and message != self._message:
            self._message = message
            self._log = [*self._log, f"{datetime.now(UTC):%H:%M:%S} {message}"][-_LOG_LINES:]

    def checkpoint(self, **changes: Any) -> None:
        """After a crash, run again with these changes to the arguments. Commit the work itself first."""
        self._write(args=self.args | changes)

    def _write(self, **values: Any) -> None:
        values = {"progress": self._progress, "message": self._message, "log": self._log} | values
        with self._engine.begin() as connection:
            cancelling = connection.scalar(self._update_if_held.values(values).returning(Job.cancelling))
        self._stopped = cancelling is not False

    def _renew_lease(self) -> None:
        while not self._ended.wait(min(0.5, self._lease / 4)):
            try:
                self._write(due_at=time() + self._lease)
            except DBAPIError:
                log.warning("lease not renewed", extra={"fields": {"job": self.id}})

    def _attempt(self) -> _Outcome:
        try:
            self.progress()
            if self._crashes >= MAX_CRASHES:
                raise InputError(f"Its worker died {MAX_CRASHES} times. The machine may be out of memory.")
            result = import_module(f"server.jobs.tasks.{self.kind}").run(self, **self.args)
            db.session.commit()
            return _Outcome("done", {"progress": 1, "result": result, **FINISHED})
        except Sleep as sleep:
            due_at, args = time() + sleep.seconds, self.args | sleep.changes
            return _Outcome("queued", {"due_at": due_at, "args": args, "message": str(sleep)})
        except (Stopped, KeyboardInterrupt):
            return _Outcome("cancelled", {"message": "Cancelled", **FINISHED})
        except Exception as error:
            if isinstance(error, DBAPIError) and error.connection_invalidated:
                raise  # the database is restarting, so the job runs again when its lease ends
            if not isinstance(error, InputError):
                log.error("job failed", exc_info=error, extra={"fields": {"job": self.id, "kind": self.kind}})
            return _Outcome("failed", {"message": "Failed", "error": failure_reason(error), **FINISHED})

    def run(self) -> None:
        Thread(target=self._renew_lease, daemon=True).start()
        try:
            state, changes = self._attempt()
            db.session.close()
        finally:
            self._ended.set()
        self._write(state=state, **changes)
        log.info("job", extra={"fields": {"job": self.id, "kind": self.kind, "state": state}})


def failure_reason(error: Exception) -> str:
    if isinstance(error, InputError):
        return str(error)
    if isinstance(error, DBAPIError):
        return explain(error)
    if isinstance(error, OSError) and error.strerror:
        return error.strerror
    return f"An unexpected {type(error).__name__}; the worker's log has its trace."


def run_if_due(job_id: str) -> bool:
    """Take the job and run it here, unless it sleeps, has ended or has a live worker."""
    due = (Job.id == job_id, is_due())
    taken = db.session.scalar(select(Job.id).where(*due)) and db.session.scalar(
        update(Job)
        .where(*due)
        .values(
            state="running",
            attempts=Job.attempts + 1,
            crashes=Job.crashes + case((Job.state == "running", 1), else_=0),
            due_at=time() + current_settings().job_lease_seconds,
        )
        .returning(Job.id)
    )
    running = RunningJob(db.session.get_one(Job, job_id, populate_existing=True)) if taken else None
    db.session.commit()
    if running:
        running.run()
    return running is not None
