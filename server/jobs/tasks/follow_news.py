"""Read the news outlets' feeds, index what is new and forget what is old."""

from typing import Any

from server.evidence.news.following import is_following, refresh_news
from server.evidence.news.indexing import has_reports
from server.jobs.running import RunningJob

ISOLATED = True  # indexing takes memory that a serving process would never give back
EVERY = 1_800


def wanted() -> bool:
    return is_following() or has_reports()


def run(job: RunningJob) -> dict[str, Any]:
    job.progress(1, outcome := refresh_news(job.progress))
    return {"outcome": outcome}
