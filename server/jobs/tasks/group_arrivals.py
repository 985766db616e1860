"""Move what has arrived at the desk into the cases of the same stories."""

from typing import Any

from server.desk import grouping
from server.jobs.running import RunningJob

EVERY = 10  # for what came while the last job was ending, with an upgrade, or before the models did
KEEP = 3600

wanted = grouping.any_waiting


def run(job: RunningJob) -> dict[str, Any]:
    done = 0
    while count := grouping.group_some():
        done += count
        job.progress(0, f"Grouped {done:,}")
    return {"grouped": done}
