"""A worker: threads that take jobs from the queue, and others that do periodic upkeep."""

import logging
import os
import subprocess
import sys
from collections.abc import Callable
from math import inf
from threading import Event, Semaphore, Thread
from time import time
from typing import TypeVar

from flask import Flask
from sqlalchemy import delete, func, select

from server.database.connection import db
from server.database.tables.jobs import Job
from server.discovery import modules
from server.jobs import queue
from server.jobs.running import run_if_due
from server.settings import current_settings
from server.store import tallies

log = logging.getLogger(__name__)

Value = TypeVar("Value")

THREADS = 3
_POLL_SECONDS, _RECOUNT_SECONDS, _SCHEDULE_SECONDS, _EXPIRE_SECONDS = 1, 5, 15, 60
_KEEP_SECONDS = 7 * 24 * 3600


class Worker:
    """A task module may set ISOLATED, to run in a process of its own, or EVERY seconds and `wanted()`."""

    def __init__(self, app: Flask) -> None:
        self._app = app
        self._tasks = {module.__name__.rpartition(".")[2]: module for module in modules("server.jobs.tasks")}
        self._children: dict[str, subprocess.Popen[bytes]] = {}
        self._stopping, self._wake_signal = Event(), Semaphore(0)
        self._threads: list[Thread] = []

    def start(self) -> None:
        self._app.extensions[queue.WAKE_SIGNAL] = self._wake_signal
        periodic: list[Callable[[], float]] = [
            self._wake_due_jobs,
            self._submit_periodic_jobs,
            self._delete_old_jobs,
            self._recount,
        ]
        self._threads = [
            Thread(target=self._run_periodically, args=(work,), daemon=True) for work in periodic
        ]
        self._threads += [Thread(target=self._consume, daemon=True) for _ in range(THREADS)]
        for thread in self._threads:
            thread.start()

    def stop(self) -> None:
        """Jobs that are cut short start again when their lease ends."""
        self._stopping.set()
        self._wake_signal.release(THREADS)
        for child in list(self._children.values()):
            child.terminate()
        for thread in self._threads:
            thread.join(timeout=0.5)

    def _guarded(self, work: Callable[[], Value]) -> Value | None:
        try:
            with self._app.app_context():
                return work()
        except Exception as error:
            log.error("worker error", exc_info=error)
            self._app.extensions.pop("huey", None)  # reconnect, as after a restart of the database
            self._stopping.wait(2)
            return None

    def _run_periodically(self, work: Callable[[], float]) -> None:
        """`work` returns the seconds to wait before it runs again."""
        while not self._stopping.wait(self._guarded(work) or 0):
            pass

    def _consume(self) -> None:
        while not self._stopping.is_set():
            if not self._guarded(self._run_next):
                self._wake_signal.acquire()

    def _run_next(self) -> bool:
        message = queue.huey().storage.dequeue()
        if message is None:
            return False
        job_id = bytes(message).decode()
        kind = db.session.scalar(select(Job.kind).where(Job.id == job_id, queue.is_due()))
        if getattr(self._tasks.get(kind or ""), "ISOLATED", False):
            db.session.close()
            self._run_in_child(job_id)
        elif kind:
            run_if_due(job_id)
        return True

    def _run_in_child(self, job_id: str) -> None:
        """Heavy work would hold the GIL and much memory, and slow the server's checks."""
        if job_id in self._children:
            return
        settings = current_settings()
        environment = os.environ | {
            "FACTLIGHT_HOME": str(settings.home),
            "FACTLIGHT_DATABASE_URL": settings.database_url or "",
        }
        command = [sys.executable, "-P", "-m", "server.jobs.child", job_id, str(os.getpid())]
        self._children[job_id] = child = subprocess.Popen(command, env=environment, stdin=subprocess.DEVNULL)
        try:
            child.wait()
        finally:
            self._children.pop(job_id, None)

    def _wake_due_jobs(self) -> float:
        """Those that another process submitted, whose sleep or lease ended, or whose message was lost."""
        unfinished = select(Job.id, queue.is_due()).where(Job.state.in_(queue.UNFINISHED))
        due = [job_id for job_id, is_due in db.session.execute(unfinished.order_by(Job.created_at)) if is_due]
        if due and queue.huey().storage.queue_size():
            self._wake_signal.release(THREADS)
        else:
            for job_id in due:
                queue.wake(job_id)
        return _POLL_SECONDS

    def _submit_periodic_jobs(self) -> float:
        latest = dict(db.session.execute(select(Job.kind, func.max(Job.created_at)).group_by(Job.kind)).all())
        for kind, task in self._tasks.items():
            if time() - latest.get(kind, 0) > getattr(task, "EVERY", inf) and task.wanted():
                queue.submit(kind, single=kind)
        return _SCHEDULE_SECONDS

    def _delete_old_jobs(self) -> float:
        for kind, task in self._tasks.items():
            oldest = time() - getattr(task, "KEEP", _KEEP_SECONDS)
            expired = (
                Job.kind == kind,
                Job.state.not_in(queue.UNFINISHED),
                Job.due_at < oldest,
                Job.created_at < oldest,
            )
            if db.session.scalar(select(Job.id).where(*expired).limit(1)):
                db.session.execute(delete(Job).where(*expired))
                db.session.commit()
        return _EXPIRE_SECONDS

    def _recount(self) -> float:
        return 0 if tallies.recount_some() else _RECOUNT_SECONDS
