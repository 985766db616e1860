"""A large batch: its parts go to any free worker, and this job joins their results."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import func, select

from ml.schema.inputs import ArticleInput
from ml.schema.results import Result
from ml.schema.status import JobStatus
from ml.support.errors import InputError
from server.database.connection import chunks, db
from server.database.tables.jobs import Job
from server.jobs import queue
from server.jobs.running import RunningJob, Sleep
from server.jobs.tasks import check_part

MAX_ROWS = 20_000
PART_ROWS = 100
KEEP = check_part.KEEP


def submit(rows: Sequence[ArticleInput | Result], posts: int, with_text: bool) -> JobStatus:
    whole, parts = queue.create("check_batch", role="analyst"), []
    for number, chunk in enumerate(chunks(rows, PART_ROWS)):
        plain = [row.model_dump(mode="json", exclude_defaults=True) for row in chunk]
        args = {"rows": plain, "posts": posts, "with_text": with_text}
        parts.append(queue.create("check_part", args, "analyst", f"{queue.part_of(whole.id)}{number}").id)
    whole.args = {"parts": parts}
    db.session.commit()
    for job_id in (*parts, whole.id):
        queue.wake(job_id)
    return queue.status(whole)


def run(job: RunningJob, parts: list[str]) -> dict[str, Any]:
    ours = Job.id.in_(parts)
    if left := db.session.scalar(select(func.count()).where(ours, Job.state.in_(queue.UNFINISHED))):
        job.progress(1 - left / len(parts))
        raise Sleep(1, f"{len(parts) - left} of {len(parts)} parts are checked")
    finished = {part.id: part for part in db.session.scalars(select(Job).where(ours))}
    results = []
    for part in map(finished.get, parts):
        if part is None or part.result is None:
            raise InputError(f"A part of the batch failed: {part.error if part else 'it expired'}")
        results += part.result["results"]
    return {"results": results}
