from typing import Any

from apiflask import APIBlueprint
from pydantic import BaseModel

from ml.records import JobStatus
from server.jobs import queue
from server.retraining import versions
from server.web.security.access import requires

blueprint = APIBlueprint("models", __name__)


class Version(BaseModel):
    name: str
    active: bool
    created_at: float
    figures: dict[str, Any]


class Versions(BaseModel):
    active: str
    versions: list[Version]


def _listing() -> Versions:
    listed = [Version.model_validate(version, from_attributes=True) for version in versions.all_versions()]
    return Versions(active=next((v.name for v in listed if v.active), versions.SHIPPED), versions=listed)


@blueprint.post("/admin/retrain")
@requires("admin")
@blueprint.output(JobStatus, status_code=202)
def retrain() -> JobStatus:
    """Start retraining, or join the one that is running."""
    return queue.status(queue.submit("retrain", single="retrain"))


@blueprint.get("/admin/models")
@requires("admin")
@blueprint.output(Versions)
def list_versions() -> Versions:
    """The model versions with their figures, newest first."""
    return _listing()


@blueprint.post("/admin/models/<name>/activate")
@requires("admin")
@blueprint.output(Versions)
def activate(name: str) -> Versions:
    """Make a version active; "shipped" leaves only the model that came with Factlight."""
    versions.activate(name)
    return _listing()


@blueprint.post("/admin/rollback")
@requires("admin")
@blueprint.output(Versions)
def roll_back() -> Versions:
    """Go back to the version before the active one."""
    versions.roll_back()
    return _listing()
