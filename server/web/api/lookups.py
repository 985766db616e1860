from typing import Annotated

from apiflask import APIBlueprint
from pydantic import BaseModel, Field

from ml.schema.inputs import MAX_BATCH, Url
from ml.schema.results import AccountResult, LinkResult
from server.checking.accounts import look_up_accounts
from server.checking.links import look_up_links
from server.web.security.access import requires

blueprint = APIBlueprint("lookups", __name__)
Names = Annotated[list[Url], Field(max_length=MAX_BATCH, fail_fast=True)]


class AccountQuery(BaseModel):
    accounts: Names
    stories: bool = Field(False, description="List the stories behind each badge")


class AccountResults(BaseModel):
    results: list[AccountResult]


class LinkQuery(BaseModel):
    urls: Names


class LinkResults(BaseModel):
    results: list[LinkResult]


@blueprint.post("/accounts/lookup")
@requires("reader")
@blueprint.input(AccountQuery, arg_name="query")
@blueprint.output(AccountResults)
def accounts(query: AccountQuery) -> AccountResults:
    """Each account's badge, points and counts, in order."""
    return AccountResults(results=look_up_accounts(query.accounts, query.stories))


@blueprint.post("/links/lookup")
@requires("reader")
@blueprint.input(LinkQuery, arg_name="query")
@blueprint.output(LinkResults)
def links(query: LinkQuery) -> LinkResults:
    """What the database holds about each link, in order. Nothing is fetched."""
    return LinkResults(results=look_up_links(query.urls))
