from typing import Annotated

from apiflask import APIBlueprint
from flask import abort
from pydantic import BaseModel, Field

from ml.schema.inputs import Url
from server.collectors import logins, service
from server.collectors.platforms import PLATFORMS
from server.settings import current_settings
from server.web.security.access import requires

blueprint = APIBlueprint("platforms", __name__)


class Login(BaseModel):
    name: str
    title: str
    terms: str = Field(description="Show it before asking")
    connected: bool
    questions: list[logins.Question]


class Logins(BaseModel):
    platforms: list[Login]


class Answers(BaseModel):
    answers: Annotated[dict[str, Url], Field(max_length=10, description="By each question's name")]


def _known(name: str) -> str:
    return name if name in PLATFORMS else abort(404, "There is no such platform.")


@blueprint.get("/admin/platforms")
@requires("admin")
@blueprint.output(Logins)
def list_logins() -> Logins:
    """What each platform asks for, and whether it is connected. No secret is ever returned."""
    return Logins(
        platforms=[
            Login(
                name=state.name,
                title=state.title,
                terms=PLATFORMS[state.name].terms,
                connected=state.connected,
                questions=logins.questions(current_settings().home, state.name),
            )
            for state in service.platform_states(True)
        ]
    )


@blueprint.put("/admin/platforms/<name>")
@requires("admin")
@blueprint.input(Answers, arg_name="given")
@blueprint.output({}, status_code=204)
def connect(name: str, given: Answers) -> str:
    """Save a platform's credentials, as `factlight connect` does. An answer that is left out is cleared."""
    logins.save(current_settings().home, _known(name), given.answers)
    return ""


@blueprint.delete("/admin/platforms/<name>")
@requires("admin")
@blueprint.output({}, status_code=204)
def disconnect(name: str) -> str:
    """Forget a platform's credentials."""
    logins.forget(current_settings().home, _known(name))
    return ""
