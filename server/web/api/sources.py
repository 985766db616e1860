from apiflask import APIBlueprint
from flask import abort
from pydantic import BaseModel, Field

from ml.schema.results import Source
from ml.schema.status import JobStatus
from ml.support.errors import InputError
from server.evidence.downloads.feeds import CLAIM_REVIEW
from server.evidence.downloads.fetching import DEFAULT_LISTS
from server.evidence.downloads.status import EvidenceStatus, evidence_status
from server.evidence.ratings import overrides
from server.evidence.ratings.lookup import current_ratings
from server.evidence.ratings.overrides import OverrideInput, OverrideRow, Site
from server.jobs import queue
from server.web.security.access import requires

blueprint = APIBlueprint("sources", __name__)


class Wanted(BaseModel):
    ratings: bool = Field(True, description="The Lin and CRED-1 lists, about 1 MB")
    fact_checks: bool = Field(False, description="The Data Commons feed, about 200 MB")


class Overrides(BaseModel):
    overrides: list[OverrideRow]


@blueprint.get("/sources")
@requires("reader")
@blueprint.output(EvidenceStatus)
def sources() -> EvidenceStatus:
    """Which site ratings and fact-checks are in use, and how fresh they are."""
    return evidence_status()


@blueprint.post("/admin/sources/fetch")
@requires("admin")
@blueprint.input(Wanted, arg_name="wanted")
@blueprint.output(JobStatus, status_code=202)
def fetch_sources(wanted: Wanted) -> JobStatus:
    """Fetch the published lists now, and keep them fresh from then on."""
    names = [*DEFAULT_LISTS] if wanted.ratings else []
    names += [CLAIM_REVIEW] if wanted.fact_checks else []
    if not names:
        raise InputError("Ask for ratings, fact_checks or both.")
    return queue.status(queue.submit("fetch_evidence", {"names": names}, single=" ".join(["fetch", *names])))


@blueprint.get("/admin/sources/overrides")
@requires("admin")
@blueprint.output(Overrides)
def list_overrides() -> Overrides:
    """The operator's own ratings."""
    return Overrides(overrides=overrides.all_overrides())


@blueprint.put("/admin/sources/overrides")
@requires("admin")
@blueprint.input(OverrideInput, arg_name="new")
@blueprint.output(Source)
def set_override(new: OverrideInput) -> Source:
    """Rate a site or a section of one, whatever the lists say."""
    site = overrides.set_override(new.site, new.grade, new.note)
    return current_ratings().rate(site)


@blueprint.delete("/admin/sources/overrides")
@requires("admin")
@blueprint.input(Site, location="query", arg_name="which")
@blueprint.output({}, status_code=204)
def remove_override(which: Site) -> str:
    """Go back to what the lists say."""
    if not overrides.remove_override(which.site):
        abort(404, "That site has no override.")
    return ""
