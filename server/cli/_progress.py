"""Progress bars on stderr, for counted rows and for jobs."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event, Thread
from time import sleep
from typing import Any

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskID, TextColumn, TimeElapsedColumn
from sqlalchemy import select

from ml.schema.status import JobStatus
from ml.support.errors import InputError
from server.database.connection import db
from server.database.tables.jobs import Job
from server.jobs import queue
from server.jobs.running import run_if_due


def _bars(amount: str, shown: bool = True) -> Progress:
    console = Console(stderr=True)
    columns = (TextColumn("{task.description}", markup=False), BarColumn(), amount, TimeElapsedColumn())
    hidden = not (shown and console.is_terminal)
    return Progress(*columns, console=console, transient=True, redirect_stdout=False, disable=hidden)


@contextmanager
def counting(shown: bool = True) -> Iterator[Callable[[str, int], None]]:
    """Yields `report(stage, rows)`, which adds rows to that stage's bar."""
    stages: dict[str, TaskID] = {}
    with _bars("{task.completed:,.0f}", shown) as bars:

        def report(stage: str, rows: int) -> None:
            if stage not in stages:
                stages[stage] = bars.add_task(stage, total=None)
            bars.advance(stages[stage], rows)

        yield report


@contextmanager
def _watching(job_id: str) -> Iterator[None]:
    engine, ended = db.engine, Event()

    def watch(bars: Progress) -> None:
        bar, shown = bars.add_task("", total=1), ""
        while not ended.wait(0.5):
            with engine.connect() as connection:
                done, message = connection.execute(
                    select(Job.progress, Job.message).filter_by(id=job_id)
                ).one()
            bars.update(bar, completed=done, description=message)
            if bars.disable and message != shown:
                bars.console.print(shown := message, markup=False, highlight=False, soft_wrap=True)

    with _bars("{task.percentage:.0f}%") as bars:
        Thread(target=watch, args=(bars,), daemon=True).start()
        try:
            yield
        finally:
            ended.set()


def run_job(kind: str, args: dict[str, Any] | None = None, single: str | None = None) -> JobStatus:
    """Run a job here, or follow the worker that has it. Raises `InputError` unless it ends well."""
    job_id = queue.create(kind, args, single=single).id
    db.session.commit()
    with _watching(job_id):
        while True:
            run_if_due(job_id)
            status = queue.status(db.session.get_one(Job, job_id))
            db.session.close()
            if status.state not in queue.UNFINISHED:
                break
            sleep(0.3)
    if status.state != "done":
        raise InputError(status.error or status.message)
    return status
