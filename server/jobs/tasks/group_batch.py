"""Group the rows of a batch that came in parts."""

from typing import Any

from ml.support.errors import InputError
from server.checking.groups import grouping_of
from server.jobs.running import RunningJob
from server.jobs.tasks import group_part

ISOLATED = True  # a large batch takes memory that a serving process would never give back
KEEP = 6 * 3600
MAX_ROWS = 200_000


def run(job: RunningJob, parts: list[str]) -> dict[str, Any]:
    sketches = []
    for part in parts:
        sketches += group_part.sketches_in(part)
        if len(sketches) > MAX_ROWS:
            raise InputError(f"At most {MAX_ROWS:,} rows can be grouped at once.")
    grouping = grouping_of(sketches, lambda done: job.progress(done, "Grouping"))
    group_part.discard(parts)
    job.progress(1, grouping.note)
    return grouping.model_dump()
