"""Fetch the published lists and the fact-check feed: on request, and from then on every week."""

from typing import Any

from server.evidence.downloads.download import Progress
from server.evidence.downloads.feeds import CLAIM_REVIEW, stale_feeds
from server.jobs.running import RunningJob

ISOLATED = True  # the feed takes memory that a serving process would never give back
EVERY = 3600


def wanted() -> bool:
    return bool(stale_feeds())


def run(job: RunningJob, names: list[str] | None = None) -> dict[str, Any]:
    from server.evidence.downloads.fetching import import_each
    from server.evidence.factchecks.importing import import_checks
    from server.evidence.ratings.importing import import_list

    def fetch(name: str, progress: Progress) -> str:
        return (import_checks if name == CLAIM_REVIEW else import_list)(name, progress)

    imported: list[str] = []

    def say(outcome: str) -> None:
        imported.append(outcome)
        job.progress(message=outcome)

    import_each(names or stale_feeds(), fetch, job.progress, say)
    job.progress(1, " ".join(imported))
    return {"imported": imported}
