"""An active version that an upgrade has outdated is retrained from the stored labels, once."""

from sqlalchemy import ColumnElement, exists, select

from ml.retrained import FORMAT
from ml.text.batches import shipped_model
from server.database.connection import db, write_lock
from server.database.tables.jobs import Job
from server.database.tables.versions import ModelVersion
from server.jobs.queue import is_due
from server.retraining.versions import chosen_version, why_outdated


def _outdated() -> ModelVersion | None:
    chosen = chosen_version()
    return chosen if chosen and why_outdated(chosen) else None


def _this_release() -> str:
    return f"{FORMAT}/{shipped_model().name}"


def _retraining(*which: ColumnElement[bool]) -> bool:
    return bool(db.session.scalar(select(exists().where(Job.single == "retrain", *which))))


def is_needed() -> bool:
    """True until a retraining has begun, and again while that one lies interrupted."""
    version = _outdated()
    return version is not None and (version.refitted_for != _this_release() or _retraining(is_due()))


def note_attempt() -> None:
    """One that is rejected, fails or is cancelled does not start again by itself."""
    if version := _outdated():
        write_lock()
        version.refitted_for = _this_release()
        db.session.commit()


def notice() -> str | None:
    """Why the shipped model is serving in place of a retrained one; None when it is not."""
    if not (version := _outdated()):
        return None
    if _retraining() or is_needed():
        next_step = "It is retrained from the stored labels, by the server or at the next `factlight check`."
    else:
        next_step = "Retraining gave no model to replace it; `factlight retrain` tries again and says why."
    return f"Version {version.name} {why_outdated(version)}, so the shipped model is in use. {next_step}"
