from apiflask import APIBlueprint
from pydantic import BaseModel, Field

from ml.schema.inputs import Url
from ml.schema.status import JobStatus
from ml.schema.values import Platform
from ml.support.errors import InputError
from server.collectors import service
from server.jobs import queue
from server.web.security.access import caller, refuse, requires

blueprint = APIBlueprint("collect", __name__)


class Collection(BaseModel):
    url: Url | None = Field(None, description="Find the first posts that shared this link")
    account: Url | None = Field(None, description="Or read this account's recent posts")
    platforms: list[Platform] | None = Field(
        None,
        max_length=10,
        description="For a link; by default, those connected and open to the caller, or else Bluesky",
    )
    check: bool = Field(False, description="Also fetch the link, and put its new result in the job's")
    search: bool = Field(False, description="Ask the backlink index even if Watch has seen the link")


class Platforms(BaseModel):
    platforms: list[service.PlatformState]


@blueprint.post("/collect")
@requires("reader", per_minute=60)
@blueprint.input(Collection, arg_name="wanted")
@blueprint.output(JobStatus, status_code=202)
def collect(wanted: Collection) -> JobStatus:
    """Ask the platforms about a link or an account. X costs money, so it takes the analyst role."""
    may_spend = caller().may("analyst")
    if wanted.url and not wanted.account:
        plan = service.plan_link(wanted.url, wanted.platforms or (), may_spend, wanted.check, wanted.search)
    elif wanted.account and not wanted.url:
        plan = service.plan_account(wanted.account)
    else:
        raise InputError("Give either a url or an account.")
    if plan.cost and not may_spend:
        refuse("analyst")
    return queue.status(queue.submit("collect", plan.args, "analyst" if plan.cost else "reader", plan.single))


@blueprint.get("/collect/platforms")
@requires("reader")
@blueprint.output(Platforms)
def platforms() -> Platforms:
    """Which platforms the caller can ask, who then learns the link, and what the others need."""
    return Platforms(platforms=service.platform_states(caller().may("analyst")))


@blueprint.post("/admin/collect/tweet-ids")
@requires("admin")
@blueprint.output(JobStatus, status_code=202)
def fill_in_tweet_ids() -> JobStatus:
    """Fetch the first ten tweets of each imported FakeNewsNet article, up to the daily cap."""
    return queue.status(queue.submit("fill_in_tweets", single="fill_in_tweets"))
