"""Train on the stored labels, and activate the result if it passes."""

from typing import Any

from sqlalchemy import exists, select

from ml.text.batches import shipped_model
from server.database.connection import db
from server.jobs.running import RunningJob
from server.retraining import refitting, versions
from server.settings import current_settings
from server.store.stories import FROM_X, labelled_stories

ISOLATED = True
EVERY = 1  # while a refit is wanted
X_LEFT_OUT = (
    " Accounts collected from X were left out, as its terms forbid training on them."
    " If your agreement allows it, set FACTLIGHT_TRAIN_ON_X=1."
)


def wanted() -> bool:
    return refitting.is_needed()


def run(job: RunningJob) -> dict[str, Any]:
    refitting.note_attempt()
    job.progress(0, "Reading the labelled stories")
    from ml.retrained.retraining import retrain

    without_x = not current_settings().train_on_x and db.session.scalar(select(exists().where(FROM_X)))
    stories = labelled_stories(~FROM_X) if without_x else labelled_stories()
    active = versions.active_version()
    files = versions.files_of(active.name) if active else None
    db.session.close()
    outcome = retrain(
        stories, shipped_model(), files, lambda done, step: job.progress(0.05 + 0.9 * done, step)
    )
    name = None
    if outcome.files:
        job.progress(0.95, "Saving the model")
        name = versions.save(outcome.files, outcome.figures, outcome.learned, job.progress)
    reason = outcome.reason + (X_LEFT_OUT if without_x else "")
    job.progress(1, reason)
    if name:
        versions.activate(name)
    better = outcome.figures.get("comparison", {}).get("verdict") == "better"
    tone = "good" if better else "doubt"
    return {
        "accepted": bool(name),
        "reason": reason,
        "tone": tone,
        "version": name,
        "figures": outcome.figures,
    }
