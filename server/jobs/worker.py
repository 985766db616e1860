"""A worker: threads that take jobs from the queue, and one that sweeps up what the queue lost."""

import logging
import os
import subprocess
import sys
from collections.abc import Callable
from threading import Event, Thread
from time import time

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

THREADS = 3
_KEEP_SECONDS = 7 * 24 * 3600


class Worker:
    """A task module may set ISOLATED, to run in a process of its own, or EVERY seconds and `wanted()`."""

    def __init__(self, app: Flask) -> None:
        self._app = app
        self._tasks = {module.__name__.rpartition(".")[2]: module for module in modules("server.jobs.tasks")}
        self._children: dict[str, subprocess.Popen[bytes]] = {}
        self._stopping = Event()
        self._threads: list[Thread] = []

    def start(self) -> None:
        duties = [(self._take, 0.2)] * THREADS + [(self._sweep, 2.0), (self._tidy, 5.0)]
        self._threads = [Thread(target=self._repeat, args=duty, daemon=True) for duty in duties]
        for thread in self._threads:
            thread.start()

    def stop(self) -> None:
        """Jobs that are cut short start again when their lease ends."""
        self._stopping.set()
        for child in list(self._children.values()):
            child.terminate()
        for thread in self._threads:
            thread.join(timeout=0.5)

    def _repeat(self, duty: Callable[[], bool], pause: float) -> None:
        while not self._stopping.is_set():
            try:
                with self._app.app_context():
                    busy = duty()
            except Exception as error:
                log.error("worker fault", exc_info=error)
                self._app.extensions.pop("huey", None)  # reconnect, as after a restart of the database
                self._stopping.wait(2)
            else:
                self._stopping.wait(0 if busy else pause)

    def _take(self) -> bool:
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
        """Training holds the interpreter and much memory, which the server must keep for checks."""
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

    def _sweep(self) -> bool:
        """Wake the jobs whose sleep or lease has ended, or whose message was lost."""
        if not queue.huey().storage.queue_size():
            due = select(Job.id).where(queue.is_due())
            for job_id in db.session.scalars(due.order_by(Job.created_at)).all():
                queue.wake(job_id)
        return False

    def _tidy(self) -> bool:
        for kind, task in self._tasks.items():
            if every := getattr(task, "EVERY", None):
                latest = db.session.scalar(select(func.max(Job.created_at)).filter_by(kind=kind)) or 0
                if time() - latest > every and task.wanted():
                    queue.submit(kind, single=kind)
            expired = (
                Job.kind == kind,
                Job.state.not_in(queue.UNFINISHED),
                Job.due_at < time() - getattr(task, "KEEP", _KEEP_SECONDS),
                Job.created_at < time() - getattr(task, "KEEP", _KEEP_SECONDS),
            )
            if db.session.scalar(select(Job.id).where(*expired).limit(1)):
                db.session.execute(delete(Job).where(*expired))
                db.session.commit()
        return tallies.recount_some() > 0
