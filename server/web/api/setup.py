from apiflask import APIBlueprint
from flask import abort
from pydantic import BaseModel, Field

from ml.schema.status import JobStatus, SetupStatus
from server.jobs import queue
from server.settings import current_settings
from server.setup import extension
from server.setup.status import setup_status, steps_here, upgrade_advice
from server.setup.steps import do
from server.web.security.access import requires
from server.web.security.origins import is_local_call

blueprint = APIBlueprint("setup", __name__)


class Extension(BaseModel):
    version: str = Field(pattern=r"^[0-9]{1,5}(\.[0-9]{1,5}){0,3}$")


class Outcome(BaseModel):
    message: str = ""
    job: JobStatus | None = Field(None, description="The download, for a step that has one")


@blueprint.get("/setup")
@requires("reader")
@blueprint.output(SetupStatus)
def status() -> SetupStatus:
    """Each step of setting up, and what goes wrong while it is missing. The page at /setup does them."""
    return setup_status(is_local_call())


@blueprint.post("/setup/extension")
@requires("reader")
@blueprint.input(Extension, arg_name="caller")
@blueprint.output(SetupStatus)
def register_extension(caller: Extension) -> SetupStatus:
    """The same, for the extension: it notes the connection, and says if the extension is out of date."""
    home = current_settings().home if is_local_call() else None
    if home:
        extension.note_connection(home, caller.version)
    return setup_status(bool(home)).model_copy(update={"upgrade": upgrade_advice(caller.version, home)})


@blueprint.post("/admin/setup/<name>")
@requires("admin")
@blueprint.output(Outcome)
def run_step(name: str) -> Outcome:
    """Do one step, unless it is done already."""
    step = next((step for step in steps_here(is_local_call()) if step.name == name), None)
    if step is None:
        abort(404, "This server has no step of that name.")
    if not step.lack():
        return Outcome(message="It is set up already.")
    if not step.is_slow:
        return Outcome(message=do(step))
    return Outcome(job=queue.status(queue.submit("set_up", {"name": name}, single=step.job_key)))
