from importlib.metadata import version

from apiflask import APIBlueprint
from flask import request
from pydantic import BaseModel, Field

from server.retraining.refitting import notice
from server.retraining.versions import active_name
from server.settings import current_settings
from server.web.security.access import caller, requires
from server.web.security.origins import is_local_call
from server.web.security.proof import owner_proof

blueprint = APIBlueprint("health", __name__)
_VERSION = version("factlight")


class Challenge(BaseModel):
    challenge: str = Field("", pattern="^[0-9a-fA-F]{0,128}$")


class Health(BaseModel):
    status: str = "ok"
    version: str = _VERSION
    model: str
    notice: str | None = Field(None, description="Why a retrained model is not being served")
    role: str | None = Field(description="The caller's")
    local: bool
    proof: str | None = Field(description="HMAC-SHA256 of 'port:challenge' under the owner's token")


@blueprint.get("/health")
@requires("reader")
@blueprint.input(Challenge, location="query", arg_name="query")
@blueprint.output(Health)
def health(query: Challenge) -> Health:
    """Say that the server and its database are up.

    The proof lets the desktop app know its own server before it sends the owner's token.
    """
    port = request.environ["SERVER_PORT"]
    asked = query.challenge and is_local_call()
    proof = owner_proof(current_settings().owner_token_file, port, query.challenge) if asked else None
    return Health(
        model=active_name(), notice=notice(), role=caller().role, local=is_local_call(), proof=proof
    )
