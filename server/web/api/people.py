from typing import Any

from apiflask import APIBlueprint
from pydantic import BaseModel, Field

from ml.schema.inputs import Url
from ml.schema.results import AccountResult
from server.database.connection import db
from server.people import rights
from server.web.security.access import requires

blueprint = APIBlueprint("people", __name__)


class Named(BaseModel):
    account: Url = Field(description="A reference such as x:@handle")


class Export(BaseModel):
    record: AccountResult
    withheld: bool
    profile: dict[str, Any]
    handles: list[dict[str, Any]]
    engagements: list[dict[str, Any]]
    watched_posts: list[dict[str, Any]]
    seen_links: list[dict[str, Any]]
    disputes: list[dict[str, Any]]
    learned_values: dict[str, str]


@blueprint.get("/admin/accounts")
@requires("admin")
@blueprint.input(Named, location="query", arg_name="named")
@blueprint.output(Export)
def export(named: Named) -> Export:
    """Everything that is stored about one account."""
    return Export(**rights.export(named.account))


@blueprint.delete("/admin/accounts")
@requires("admin")
@blueprint.input(Named, location="query", arg_name="named")
@blueprint.output({}, status_code=204)
def erase(named: Named) -> str:
    """Erase an account for good: no import or collection brings it back."""
    rights.erase(named.account)
    return ""


@blueprint.post("/admin/accounts/restore")
@requires("admin")
@blueprint.input(Named, location="query", arg_name="named")
@blueprint.output({}, status_code=204)
def restore(named: Named) -> str:
    """Show a badge again that an accepted dispute withdrew."""
    rights.withhold(named.account, False)
    db.session.commit()
    return ""
