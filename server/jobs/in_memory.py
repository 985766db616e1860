"""Jobs whose input and result are never stored. They run in the server that received them."""

import logging
from collections.abc import Callable
from contextlib import AbstractContextManager
from secrets import token_hex
from threading import Event, Lock, Thread, Timer
from typing import TypeAlias

import orjson
from cachetools import TTLCache
from flask import current_app
from flask.ctx import AppContext
from pydantic import BaseModel
from werkzeug.exceptions import ServiceUnavailable

from ml.schema.status import JobStatus
from ml.support.errors import InputError
from server.jobs.running import Stopped, failure_reason

log = logging.getLogger(__name__)

KEEP_SECONDS = 600
MAX_KEPT_BYTES = 200_000_000
MAX_RUNNING = 16

Work: TypeAlias = Callable[[Callable[[float, str], None]], BaseModel]

_running: dict[str, "MemoryJob"] = {}
_finished: TTLCache[str, "MemoryJob"] = TTLCache(MAX_KEPT_BYTES, KEEP_SECONDS, getsizeof=lambda job: job.size)
_expiry: Timer | None = None
_lock = Lock()


class MemoryJob:
    def __init__(self, kind: str) -> None:
        self.status = JobStatus(
            id=token_hex(16),
            kind=kind,
            state="running",
            progress=0,
            message="Starting",
            log=[],
            result=None,
            error=None,
        )
        self.size: int = 2_000  # in bytes, roughly
        self._cancelled = False
        self._ended = Event()

    def cancel(self) -> None:
        """It stops at its next report of progress."""
        self._cancelled = True

    def wait(self, seconds: float) -> JobStatus:
        self._ended.wait(seconds)
        return self.status

    def _update(self, **changes: object) -> None:
        self.status = self.status.model_copy(update=changes)

    def _progress(self, fraction: float, message: str) -> None:
        if self._cancelled:
            raise Stopped
        self._update(progress=max(fraction, self.status.progress), message=message)

    def run(self, work: Work, files: AbstractContextManager[object], app: AppContext) -> None:
        try:
            with files, app:
                result = work(self._progress).model_dump(mode="json")
            self.size = min(len(orjson.dumps(result)) + self.size, MAX_KEPT_BYTES)
            self._update(state="done", progress=1, message="Done", result=result)
        except Stopped:
            self._update(state="cancelled", message="Cancelled")
        except Exception as error:
            if not isinstance(error, InputError):
                log.error("job failed", exc_info=error, extra={"fields": {"kind": self.status.kind}})
            self._update(state="failed", message="Failed", error=failure_reason(error))
        _keep_for_a_while(self)
        self._ended.set()


def start(kind: str, work: Work, files: AbstractContextManager[object]) -> MemoryJob:
    """Call `work(progress)` in a thread. `files` is closed when it ends, however it ends."""
    job = MemoryJob(kind)
    with _lock:
        if len(_running) >= MAX_RUNNING:
            with files:
                raise ServiceUnavailable("The server is busy reading files. Try again soon.", retry_after=30)
        _running[job.status.id] = job
    Thread(target=job.run, args=(work, files, current_app.app_context()), daemon=True).start()
    return job


def find(job_id: str) -> MemoryJob | None:
    with _lock:
        return _running.get(job_id) or _finished.get(job_id)


def _keep_for_a_while(job: MemoryJob) -> None:
    global _expiry
    with _lock:
        _finished[job.status.id] = _running.pop(job.status.id)
        # The cache drops old results only when it is used, and an idle server must drop them too.
        if _expiry:
            _expiry.cancel()
        _expiry = Timer(KEEP_SECONDS + 1, _expire)
        _expiry.daemon = True
        _expiry.start()


def _expire() -> None:
    with _lock:
        _finished.expire()
