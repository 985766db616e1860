"""Read the pages of labelled links that came without their text, so that retraining can learn from them."""

from typing import Any

from server.jobs.running import RunningJob
from server.labelling.importing import fetch_missing_text, links_without_text


def run(job: RunningJob) -> dict[str, Any]:
    total, done = len(links_without_text()), 0

    def report(_stage: str, pages: int) -> None:
        nonlocal done
        done += pages
        job.progress(done / max(total, 1), f"Tried {done:,} of {total:,} pages")

    fetch_missing_text(report)
    unread = len(links_without_text())
    return {"read": total - unread, "unread": unread}
