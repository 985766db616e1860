"""Submitting, following and cancelling jobs."""

import logging
from secrets import token_hex
from threading import Lock
from time import time
from typing import TYPE_CHECKING, Any

from flask import current_app
from sqlalchemy import ColumnElement, or_, update

from ml.schema.status import JobStatus
from ml.support.errors import require_extra
from server.database.connection import database_url, db, upsert, write_lock
from server.database.tables.jobs import Job, JobState
from server.settings import current_settings

if TYPE_CHECKING:
    from huey import Huey

log = logging.getLogger(__name__)
_opening = Lock()

WAKE_SIGNAL = "worker semaphore"  # a worker in this process waits on it, and need not poll the queue
UNFINISHED: tuple[JobState, ...] = ("queued", "running")
# Arguments can hold links and text, which are kept no longer than the work needs them.
FINISHED: dict[str, Any] = {"single": None, "args": {}}


def huey() -> "Huey":
    with _opening:  # opening creates huey's tables, which two threads must not do at once
        if "huey" not in current_app.extensions:
            current_app.extensions["huey"] = _open_huey()
        return current_app.extensions["huey"]


def _open_huey() -> "Huey":
    from huey import PostgresHuey, RedisHuey, SqliteHuey

    settings = current_settings()
    url = database_url(settings)
    if settings.queue_url:
        require_extra("redis", "A Redis queue")
        return RedisHuey("factlight", url=settings.queue_url, results=False, blocking=False)
    if url.get_backend_name() == "postgresql":
        dsn = url.set(drivername="postgresql").render_as_string(hide_password=False)
        return PostgresHuey("factlight", dsn=dsn, results=False, blocking=False)
    return SqliteHuey("factlight", filename=str(settings.home / "queue.db"), results=False, timeout=30)


def wake(job_id: str) -> None:
    """A lost message only delays the job, since workers also poll the table."""
    try:
        huey().storage.enqueue(job_id.encode())
    except Exception as error:
        log.warning("queue unavailable", exc_info=error)
    if semaphore := current_app.extensions.get(WAKE_SIGNAL):
        semaphore.release()


def create(
    kind: str, args: dict[str, Any] | None = None, role: str = "admin", single: str | None = None
) -> Job:
    """Record a job, uncommitted. An unfinished one with the same `single` is returned in its place."""
    write_lock()
    insert = upsert(Job).values(id=token_hex(16), kind=kind, args=args or {}, role=role, single=single)
    # One statement, since the job that is being joined may finish at any moment.
    joining = insert.on_conflict_do_update(index_elements=["single"], set_={"single": single})
    return db.session.get_one(Job, db.session.scalar(joining.returning(Job.id)))


def submit(
    kind: str, args: dict[str, Any] | None = None, role: str = "admin", single: str | None = None
) -> Job:
    """Have a worker call `server.jobs.tasks.<kind>.run(job, **args)`."""
    job = create(kind, args, role, single)
    db.session.commit()
    wake(job.id)
    return job


def is_due() -> ColumnElement[bool]:
    """Unfinished, and neither asleep nor under a live worker's lease."""
    return Job.state.in_(UNFINISHED) & (Job.due_at <= time())


def status(job: Job) -> JobStatus:
    return JobStatus.model_validate(job, from_attributes=True)


def part_of(job_id: str) -> str:
    """A job whose `single` starts with this is cancelled with that job."""
    return f"{job_id}:"


def cancel(job_id: str) -> None:
    """A waiting job ends now, and a running one at its next report of progress."""
    this = update(Job).where(or_(Job.id == job_id, Job.single.startswith(part_of(job_id))))
    db.session.execute(this.where(Job.state.in_(UNFINISHED)).values(cancelling=True))
    db.session.execute(
        this.filter_by(state="queued").values(state="cancelled", message="Cancelled", **FINISHED)
    )
    db.session.commit()
