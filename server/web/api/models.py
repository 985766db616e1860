from apiflask import APIBlueprint

from ml.schema.status import JobStatus
from server.jobs import queue
from server.retraining import versions
from server.retraining.listing import Versions, listing
from server.web.api._shapes import Expecting
from server.web.security.access import requires

blueprint = APIBlueprint("models", __name__)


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
    return listing()


@blueprint.post("/admin/models/<name>/activate")
@requires("admin")
@blueprint.input(Expecting, location="query", arg_name="state")
@blueprint.output(Versions)
def activate(name: str, state: Expecting) -> Versions:
    """Make a version active; "shipped" leaves only the model that came with Factlight.

    `expect` is the name of the version that is active now.
    """
    versions.activate(name, state.expect)
    return listing()


@blueprint.post("/admin/rollback")
@requires("admin")
@blueprint.input(Expecting, location="query", arg_name="state")
@blueprint.output(Versions)
def roll_back(state: Expecting) -> Versions:
    """Go back to the version before the active one, which `expect` may name."""
    versions.roll_back(state.expect)
    return listing()


@blueprint.delete("/admin/models/<name>")
@requires("admin")
@blueprint.output(Versions)
def delete_version(name: str) -> Versions:
    """Delete a version that is not active, with all that it learned."""
    versions.remove(name)
    return listing()
