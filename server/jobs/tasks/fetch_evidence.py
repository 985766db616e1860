"""Fetch the published lists and the fact-check feed: on request, and from then on every week."""

from typing import Any

from server.evidence.downloads.download import Progress
from server.evidence.downloads.feeds import CLAIM_REVIEW, stale_feeds
from server.evidence.news import FEEDS_NAME
from server.jobs.running import RunningJob

ISOLATED = True  # the feed takes memory that a serving process would never give back
EVERY = 3600


def wanted() -> bool:
    return bool(stale_feeds())


def run(job: RunningJob, names: list[str] | None = None) -> dict[str, Any]:
    imported = fetch_published(names or stale_feeds(), job.progress)
    job.progress(1, " ".join(imported))
    return {"imported": imported}


def fetch_published(names: list[str], progress: Progress) -> list[str]:
    """Returns each import's outcome, which is also reported as it ends, since a later one may fail."""
    from server.evidence.downloads.fetching import import_each
    from server.evidence.factchecks.importing import import_checks
    from server.evidence.news.following import follow_news
    from server.evidence.ratings.importing import import_list

    outcomes: list[str] = []

    def fetch(name: str, report: Progress) -> str:
        if name == FEEDS_NAME:
            outcome = follow_news(report)
        else:
            outcome = (import_checks if name == CLAIM_REVIEW else import_list)(name, report)
        report(1, outcome)
        return outcome

    import_each(names, fetch, progress, outcomes.append)
    return outcomes
