"""Asks X about imported tweet ids, until they or the day's money run out."""

from math import ceil
from time import time

from ml.support.errors import InputError
from server.collectors import bare_tweets
from server.collectors.base import Json
from server.collectors.progress import Progress
from server.collectors.retries import attempt
from server.collectors.service import open_collector
from server.jobs.running import RunningJob, Sleep


class Filling(Progress, total=False):
    total: int  # articles that were waiting
    articles: int  # of those, how many are done


def run(job: RunningJob, state: Filling | None = None) -> Json:
    progress: Filling = state or {"total": bare_tweets.waiting(), "articles": 0}

    def article_done() -> None:
        # Progress earns fresh patience: a long list meets many rate limits.
        progress.update({"articles": (done := progress["articles"] + 1), "limits": 0, "faults": 0})
        job.progress(
            done / max(progress["total"], 1), f"Filled in {done:,} of {progress['total']:,} articles"
        )

    with open_collector("x", progress) as x:
        if needs := x.needs():
            raise InputError(needs)
        due = attempt(lambda: bare_tweets.fill_in(x, article_done), x.title, progress)
    if due is not None:
        seconds = max(due - time(), 0)
        raise Sleep(seconds, f"{progress['waiting']} Trying again in {ceil(seconds)} s.", state=progress)
    cost, left = progress.get("spent", 0) / 1000, bare_tweets.waiting()
    summary = f"Filled in {progress['articles']:,} of {progress['total']:,} articles, for about ${cost:.2f}."
    if error := progress.get("error"):
        summary += f" {error} Run it again to go on from here."
        if not (progress.get("capped") and progress["articles"]):
            raise InputError(summary)
    return {"summary": summary, "articles": progress["articles"], "waiting": left, "cost": cost}
