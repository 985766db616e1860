"""Read the new pages in fact-checkers' own feeds, a few times a day."""

from typing import Any

from server.evidence.factchecks.following import follow, is_following
from server.jobs.running import RunningJob
from server.store.rulings import refresh_all

ISOLATED = True  # indexing takes memory that a serving process would never give back
EVERY = 3 * 3600

wanted = is_following


def run(job: RunningJob) -> dict[str, Any]:
    added, outcome = follow(job.progress)
    if added:
        refresh_all()
    job.progress(1, outcome)
    return {"added": added}
