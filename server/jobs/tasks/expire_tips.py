"""Delete the tips, reports and senders' ids whose time is up."""

from typing import Any

from server.desk import expiry
from server.jobs.running import RunningJob

EVERY = 600
KEEP = 24 * 3600

wanted = expiry.any_due


def run(job: RunningJob) -> dict[str, Any]:
    deleted = 0
    while count := expiry.expire_some():
        deleted += count
        job.progress(0, "Deleting expired tips")
    return {"deleted": deleted}
