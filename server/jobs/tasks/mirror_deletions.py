"""Removes the collected posts that have been deleted on their platform."""

from server.collectors import deletions
from server.collectors.base import Json
from server.jobs.running import RunningJob

EVERY = 3600


def wanted() -> bool:
    return deletions.any_due()


def run(job: RunningJob) -> Json:
    totals = deletions.mirror(job.progress)
    summary = " ".join(
        [f"Checked {totals['checked']:,} posts and removed {totals['removed']:,}.", *totals["problems"]]
    )
    job.progress(1, summary)
    return totals | {"summary": summary}
