"""What is set up and what is still missing, for the pages and the clients."""

from importlib.metadata import version
from pathlib import Path

from packaging.version import Version
from sqlalchemy import select

from ml.schema.status import SetupStatus, SetupStep
from server.database.connection import db
from server.database.tables.jobs import Job
from server.settings import current_settings
from server.setup import extension
from server.setup.steps import NO_EXTENSION, STEPS, Step


def steps_here(local: bool) -> list[Step]:
    return [step for step in STEPS if local or not step.own_machine]


def setup_status(local: bool) -> SetupStatus:
    keys = [step.job_key for step in STEPS]
    jobs = dict(db.session.execute(select(Job.single, Job.id).where(Job.single.in_(keys))).all())
    steps = [_status_of(step, jobs.get(step.job_key)) for step in steps_here(local)]
    return SetupStatus(version=version("factlight"), steps=steps)


def _status_of(step: Step, job_id: str | None) -> SetupStep:
    if step.name == "extension":  # writing it is not enough: the reader must load it
        lack = None if extension.connected_version(current_settings().home) else NO_EXTENSION
    else:
        lack = step.lack() or (job_id and "It is still being set up.")
    return SetupStep(
        name=step.name,
        title=step.title,
        about=step.about(),
        done=not lack,
        missing=lack if step.is_default() else None,
        job_id=job_id,
    )


def upgrade_advice(extension_version: str, home: Path | None) -> str | None:
    """`home` is None when the extension is on another machine."""
    ours = version("factlight")
    if Version(extension_version) >= Version(ours):
        return None
    is_refreshed = home and extension.is_written(extension.folder_in(home))
    first = "" if is_refreshed else "run “factlight extension” or ask your admin for the new folder, then "
    return (
        f"The server is version {ours}, and this extension is {extension_version}. "
        f"To update it, {first}press Reload beside Factlight on your browser's extensions page."
    )
