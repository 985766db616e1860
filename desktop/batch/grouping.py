"""Sending a batch's rows to be grouped, and taking the answer in."""

from collections.abc import Iterator, Sequence
from typing import Any

from desktop.batch.rows import Entry
from desktop.batch.store import Batch
from desktop.batch.stories import regrouped
from desktop.remote.client import Article
from ml.schema.inputs import MAX_TITLE_CHARS, MAX_URL_CHARS
from ml.schema.results import Result
from ml.schema.status import JobStatus

MAX_ROWS = 200_000
_PART_ROWS = 1_000
_READ_CHARS = 6_000  # the server reads no further


class NotGrouped(Exception):
    """The message says why."""


def parts(batch: Batch, rows: int) -> Iterator[list[Article]]:
    """In the batch's own order, so that groups get the names that `check --groups` gives."""
    if rows > MAX_ROWS:
        raise NotGrouped(f"At most {MAX_ROWS:,} rows can be grouped at once.")
    for start in range(0, rows if rows > 1 else 0, _PART_ROWS):
        yield list(map(_as_checked, batch.entries(range(start, min(start + _PART_ROWS, rows)))))


def take(batch: Batch, job: JobStatus | None, rows: int) -> None:
    """There is no job for a single row."""
    if job and not job.result:
        raise NotGrouped(job.error or "The job was stopped on the server.")
    outcome: Any = job.result if job else {"groups": [], "note": ""}
    with batch.held():
        with batch.changing() as (_, changed):
            changed.extend(regrouped(batch.rows, outcome["groups"]))
        batch.set_state(needs_grouping=rows < len(batch.rows), grouping_note=outcome["note"])


def take_apart(batch: Batch, numbers: Sequence[int]) -> None:
    """The rows stay alone when the batch is grouped again."""
    with batch.held():
        batch.set_fields(numbers, apart=True)
        with batch.changing() as (_, changed):
            changed.extend(regrouped(batch.rows, [row.group_name for row in batch.rows]))


def group_afresh(batch: Batch) -> None:
    batch.set_fields([row.number for row in batch.rows if row.apart], apart=False)
    batch.set_state(needs_grouping=True)


def _as_checked(entry: Entry) -> Article:
    result = entry.result or Result()
    return {
        "url": result.url and result.url[:MAX_URL_CHARS],
        "title": result.title and result.title[:MAX_TITLE_CHARS],
        "text": None if entry.row.status == "failed" else entry.text[:_READ_CHARS],
    }
