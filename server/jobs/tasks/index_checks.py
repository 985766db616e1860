"""Finish indexing the fact-checks, after an upgrade or an import that stopped part-way."""

from typing import Any

from server.evidence.check_index import index_all_checks, is_whole
from server.jobs.running import RunningJob

ISOLATED = True  # indexing takes memory that a serving process would never give back
EVERY = 3600


def wanted() -> bool:
    return not is_whole()


def run(job: RunningJob) -> dict[str, Any]:
    job.progress(1, index_all_checks(job.progress) or "The fact-checks are indexed.")
    return {}
