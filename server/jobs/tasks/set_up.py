"""Do a step of setting up that downloads something."""

from typing import Any

from server.jobs.running import RunningJob

ISOLATED = True  # building an index or a model takes memory that a serving process would never give back


def run(job: RunningJob, name: str) -> dict[str, Any]:
    from server.setup.steps import do, step_named

    job.progress(1, message := do(step_named(name), job.progress))
    return {"message": message}
