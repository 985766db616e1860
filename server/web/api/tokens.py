from typing import Annotated

from apiflask import APIBlueprint
from pydantic import BaseModel, Field

from ml.schema.inputs import Text
from server.web.api._shapes import ID
from server.web.security import tokens
from server.web.security.access import requires
from server.web.security.tokens import Role

blueprint = APIBlueprint("tokens", __name__)


class NewToken(BaseModel):
    role: Role
    name: Annotated[Text, Field(min_length=1, max_length=200)]


class Secret(BaseModel):
    token: str


class TokenRecord(BaseModel):
    id: int
    name: str
    role: Role
    created_at: float
    revoked_at: float | None


class TokenRecords(BaseModel):
    tokens: list[TokenRecord]


@blueprint.post("/admin/tokens")
@requires("admin")
@blueprint.input(NewToken, arg_name="new")
@blueprint.output(Secret, status_code=201)
def create(new: NewToken) -> Secret:
    """Make a token. It is not shown again."""
    return Secret(token=tokens.create(new.role, new.name))


@blueprint.get("/admin/tokens")
@requires("admin")
@blueprint.output(TokenRecords)
def list_tokens() -> TokenRecords:
    """The tokens, without their secrets."""
    return TokenRecords(
        tokens=[TokenRecord.model_validate(t, from_attributes=True) for t in tokens.all_tokens()]
    )


@blueprint.delete(f"/admin/tokens/{ID}")
@requires("admin")
@blueprint.output({}, status_code=204)
def revoke(id: int) -> str:
    """Revoke a token and the browser sessions made with it. The only admin token is never revoked."""
    tokens.revoke(id, keep_an_admin=True)
    return ""
