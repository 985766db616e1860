"""Train on the stored labels, and activate the result if it passes."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from server import versions
from server.database import db
from server.jobs.running import RunningJob
from server.store.stories import labelled_stories

ISOLATED = True


def run(job: RunningJob) -> dict[str, Any]:
    from ml.local.retraining import retrain

    job.progress(0, "Reading the labelled stories")
    stories = labelled_stories()
    active = versions.active_version()
    figures = active.figures if active else None
    db.session.close()
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        outcome = retrain(stories, figures, folder, lambda done, step: job.progress(0.05 + 0.9 * done, step))
        name = None
        if outcome.accepted:
            job.progress(0.95, "Saving the model")
            name = versions.save(folder, outcome.figures, outcome.learned, job.progress)
    job.progress(1, outcome.reason)
    if name:
        versions.activate(name)
    return {
        "accepted": outcome.accepted,
        "reason": outcome.reason,
        "version": name,
        "figures": outcome.figures,
    }
