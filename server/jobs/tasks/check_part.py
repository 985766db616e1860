"""One part of a large batch."""

from typing import Any

from ml.schema.inputs import ArticleInput
from ml.schema.results import Result
from server.checking.articles import check
from server.jobs.running import RunningJob

KEEP = 6 * 3600  # results are a reading history, so they go sooner than other jobs'


def run(_job: RunningJob, rows: list[dict[str, Any]], posts: int, with_text: bool) -> dict[str, Any]:
    parsed = [Result(**row) if "error" in row else ArticleInput(**row) for row in rows]
    return {"results": [result.model_dump(mode="json") for result in check(parsed, posts, with_text)]}
