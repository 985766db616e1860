"""Train on the stored labels, and activate the result if it passes."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from sqlalchemy import exists, select

from server.database.connection import db
from server.jobs.running import RunningJob
from server.retraining import versions
from server.settings import current_settings
from server.store.stories import FROM_X, labelled_stories

ISOLATED = True
X_LEFT_OUT = (
    " Accounts collected from X were left out, as its terms forbid training on them."
    " If your agreement allows it, set FACTLIGHT_TRAIN_ON_X=1."
)


def run(job: RunningJob) -> dict[str, Any]:
    from ml.retrained.retraining import retrain

    job.progress(0, "Reading the labelled stories")
    without_x = not current_settings().train_on_x and db.session.scalar(select(exists().where(FROM_X)))
    stories = labelled_stories(~FROM_X) if without_x else labelled_stories()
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
    reason = outcome.reason + (X_LEFT_OUT if without_x else "")
    job.progress(1, reason)
    if name:
        versions.activate(name)
    return {"accepted": outcome.accepted, "reason": reason, "version": name, "figures": outcome.figures}
