"""Works through a batch's queue on its own threads, and outlasts a server that comes and goes."""

import threading
from collections import deque
from collections.abc import Callable
from functools import partial
from http import HTTPStatus
from typing import Any, TypeVar

from desktop.batch import grouping
from desktop.batch.checking import check
from desktop.batch.chunks import Chunk, Group, plan
from desktop.batch.rows import failure
from desktop.batch.sharers import refresh_records
from desktop.batch.store import Batch
from desktop.faults import explain
from desktop.progress import Cancelled
from desktop.remote.client import Client, ServerError, Unreachable
from desktop.remote.connection import Connection
from ml.schema.status import JobStatus

T = TypeVar("T")
ATTEMPTS = 3
# Statuses that one row can cause. Any other refusal would meet every row, so it stops the run.
_ROW_FAULTS = (400, 413, 422, 500, 504)


class _BadRow(ServerError):
    """Something in the chunk is too much for the server."""


class Runner:
    """Starts at once. Its methods never block, and the window polls its attributes."""

    def __init__(self, batch: Batch, connection: Connection) -> None:
        self.delay = ""  # why nothing moves just now
        self.warning = ""  # something went wrong, and the run goes on
        self.fault = ""  # why the run ended early
        self._batch = batch
        self._connection = connection
        self._stopped = threading.Event()
        self._going = threading.Event()
        self._going.set()
        self.finishing = ""  # what it does once the rows are checked
        self._searches: dict[tuple[str, ...], JobStatus] = {}
        self._asking = threading.Lock()
        self._cancelled = False
        self._thread = self._start(self._run)

    @property
    def alive(self) -> bool:
        return self._thread.is_alive() and not self._stopped.is_set()

    @property
    def paused(self) -> bool:
        return not self._going.is_set()

    def pause(self) -> None:
        """Calls under way are finished and saved."""
        self._going.clear()

    def resume(self) -> None:
        self._going.set()

    def cancel(self) -> None:
        """Stop, and call off the jobs that the server is still doing for it."""
        self._cancelled = True
        self.stop()

    def stop(self) -> None:
        self._stopped.set()
        self._going.set()

    def _run(self) -> None:
        batch = self._batch
        while batch.unfinished:
            self._wait(0)
            if batch.waiting:
                self._check_queue()
            elif batch.state.found_sharers:
                batch.queue_shared_rows()
            elif batch.has_stale_records:
                self.finishing = "Looking up the sharers' records…"
                self._with_retries(partial(refresh_records, batch))
            else:
                self.finishing = "Grouping rows into stories…"
                self._group()

    def _check_queue(self) -> None:
        for stage in plan(self._batch.queued()):
            chunks = deque(stage.chunks)
            for thread in [self._start(partial(self._drain, chunks)) for _ in range(stage.in_flight)]:
                thread.join()
            self._wait(0)

    def _group(self) -> None:
        """A batch is of use without its stories, so a refusal only leaves a note."""
        batch, rows = self._batch, len(self._batch.rows)
        try:
            parts = [
                self._with_retries(partial(Client.send_for_grouping, articles=part))
                for part in grouping.parts(batch, rows)
            ]
            job = self._follow(self._with_retries(partial(Client.group, parts=parts))) if parts else None
            grouping.take(batch, job, rows)
        except (ServerError, grouping.NotGrouped) as fault:
            batch.set_state(needs_grouping=False, grouping_note=f"The rows were not grouped. {fault}")

    def _start(self, work: Callable[[], None]) -> threading.Thread:
        """A daemon, so that quitting never waits for a slow site."""
        thread = threading.Thread(target=self._guard, args=[work], daemon=True)
        thread.start()
        return thread

    def _guard(self, work: Callable[[], None]) -> None:
        try:
            work()
        except Cancelled:
            self.stop()
        except Exception as error:
            self.fault = self.fault or explain(error)
            self.stop()

    def _drain(self, chunks: deque[Chunk]) -> None:
        while True:
            try:
                chunk = chunks.popleft()
            except IndexError:
                return
            for group in chunk:
                self._collect(group)
            self._check(chunk)

    def _check(self, chunk: Chunk) -> None:
        entries = list(self._batch.entries([row.number for group in chunk for row in group]))
        try:
            results = self._with_retries(lambda client: check(client, entries))
        except _BadRow as fault:
            if len(chunk) > 1:
                self._check(chunk[: len(chunk) // 2])
                self._check(chunk[len(chunk) // 2 :])
                return
            results = {e.row.number: e.result or failure(e.article, str(fault)) for e in entries}
        if self._stopped.is_set():
            raise Cancelled
        self._batch.save(results)

    def _collect(self, group: Group) -> None:
        platforms = next((row.collect.split() for row in group if row.collect), None)
        if platforms is None:
            return
        if self._batch.rows[group[0].number].status == "waiting":
            self._check([group])  # posts belong to the address that a link leads to
        url, job = self._batch.rows[group[0].number].url, None
        try:
            job = self._search(url, platforms) if url else None
        except _BadRow as fault:
            self.warning = f"Some sharers were not found. {fault}"
        # Noted before the job ends, so that a crash never pays for a link twice.
        self._batch.collection_started(row.number for row in group)
        if job and (fault_found := _fault_of(self._follow(job))):
            self.warning = f"Some sharers were not found. {fault_found}"

    def _search(self, url: str, platforms: list[str]) -> JobStatus:
        """Rows that lead to one address share one search, and each waits for its end."""
        key = (url, *platforms)
        with self._asking:
            if key not in self._searches:
                self._searches[key] = self._with_retries(lambda client: client.collect(url, platforms))
            return self._searches[key]

    def _follow(self, job: JobStatus) -> JobStatus:
        try:
            while job.state in ("queued", "running"):
                self.delay = job.message if job.state == "queued" else ""  # a platform asked for a pause
                self._wait(0.3)
                job = self._with_retries(partial(Client.job, job_id=job.id))
        except Cancelled:
            if self._cancelled:
                with self._connection.client() as client:
                    client.cancel(job.id)
            raise
        return job

    def _with_retries(self, call: Callable[[Client], T]) -> T:
        """Wait out a rate limit or an absent server. If one call keeps breaking it, a row is at fault."""
        dropped, pause = 0, 0.0
        while True:
            self._wait(pause)
            connected = False
            try:
                with self._connection.client() as client:
                    connected, self.delay = True, ""
                    return call(client)
            except Unreachable as error:
                dropped += connected
                if dropped == ATTEMPTS:
                    raise _BadRow("The server stopped answering while it checked this row.") from None
                self.delay, pause = f"{error} Trying again…", min(2 * pause + 0.25, 5)
            except ServerError as error:
                if connected and error.status in _ROW_FAULTS:
                    raise _BadRow(str(error)) from None
                if error.status != HTTPStatus.TOO_MANY_REQUESTS:
                    raise
                self.delay, pause = "Waiting for the server's rate limit…", max(error.retry_after, 1)

    def _wait(self, seconds: float) -> None:
        self._stopped.wait(seconds)
        self._going.wait()
        if self._stopped.is_set():
            raise Cancelled


def _fault_of(job: JobStatus) -> str:
    """A collection is done if any platform answered; the others' faults are in its result."""
    outcomes: Any = (job.result or {}).get("platforms", [])
    return job.error or " ".join(outcome["error"] for outcome in outcomes if outcome["error"])
