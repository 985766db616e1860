"""Read the pages of labelled links that came without their text, so that retraining can learn from them."""

from collections import Counter
from typing import Any

from ml.schema.display import counted
from ml.support.errors import InputError
from server.database.connection import chunks
from server.jobs.running import RunningJob
from server.labelling.pages import links_without_text, read_pages

_PAGES_A_STEP = 32


def run(
    job: RunningJob, after: int = 0, read: int = 0, causes: dict[str, int] | None = None
) -> dict[str, Any]:
    """The arguments say how far an interrupted run had come."""
    links, unread = links_without_text(after), Counter(causes)
    total = read + unread.total() + len(links)
    for ids in chunks(links, _PAGES_A_STEP):
        tried = read + unread.total()
        job.progress(tried / total, f"Tried {tried:,} of {counted(total, 'page')}, and read {read:,}")
        failures = read_pages({article_id: links[article_id] for article_id in ids}, job.progress)
        read += len(ids) - len(failures)
        unread.update(failures)
        job.checkpoint(after=ids[-1], read=read, causes=dict(unread))

    summary = f"Read {read:,} pages; {unread.total():,} could not be read."
    summary += "".join(f" ({count:,}) {cause}" for cause, count in unread.most_common(3))
    if unread and not read:
        raise InputError(summary)
    job.progress(1, summary)
    return {"read": read, "unread": unread.total(), "tone": "doubt" if unread else "good"}
