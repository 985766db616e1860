"""Make a new or corrected ruling match by meaning, and answer the open cases that repeat its claim."""

from typing import Any

from server.desk.applying import apply_ruling
from server.jobs.running import RunningJob

KEEP = 24 * 3600


def run(job: RunningJob, ruling_id: int) -> dict[str, Any]:
    return {"outcome": apply_ruling(ruling_id, job.progress)}
