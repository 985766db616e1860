from apiflask import APIBlueprint
from flask import abort
from pydantic import BaseModel, Field

from ml.schema.results import Source
from ml.schema.status import JobStatus
from ml.support.errors import InputError
from server.evidence.downloads.feeds import CLAIM_REVIEW, NEWS
from server.evidence.downloads.fetching import DEFAULT_LISTS
from server.evidence.downloads.status import EvidenceStatus, evidence_status
from server.evidence.factchecks import mappings
from server.evidence.factchecks.mappings import MappedRating, Rating, UnknownRating
from server.evidence.ratings import overrides
from server.evidence.ratings.lookup import current_ratings
from server.evidence.ratings.overrides import OverrideInput, OverrideRow, Site
from server.jobs import queue
from server.store.rulings import refresh_all
from server.web.security.access import requires

blueprint = APIBlueprint("sources", __name__)

_UNKNOWN_LISTED = 1_000


class Wanted(BaseModel):
    ratings: bool = Field(True, description="The Lin and CRED-1 lists, about 1 MB")
    fact_checks: bool = Field(False, description="The Data Commons feed, about 200 MB")
    news: bool = Field(False, description="The news outlets' feeds")


class CheckRatings(BaseModel):
    mapped: list[MappedRating]
    unknown: list[UnknownRating] = Field(description="Those of the stored checks, commonest first")


class Overrides(BaseModel):
    overrides: list[OverrideRow]


@blueprint.get("/sources")
@requires("reader")
@blueprint.output(EvidenceStatus)
def sources() -> EvidenceStatus:
    """Which site ratings, fact-checks and news are in use, and how fresh they are."""
    return evidence_status()


@blueprint.post("/admin/sources/fetch")
@requires("admin")
@blueprint.input(Wanted, arg_name="wanted")
@blueprint.output(JobStatus, status_code=202)
def fetch_sources(wanted: Wanted) -> JobStatus:
    """Fetch the published lists now, and keep them fresh from then on."""
    names = [*DEFAULT_LISTS] if wanted.ratings else []
    names += [CLAIM_REVIEW] if wanted.fact_checks else []
    names += [NEWS] if wanted.news else []
    if not names:
        raise InputError("Ask for ratings, fact_checks or news.")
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


@blueprint.get("/admin/sources/ratings")
@requires("admin")
@blueprint.output(CheckRatings)
def list_check_ratings() -> CheckRatings:
    """Fact-checkers' ratings that an admin has mapped, and those that decide nothing until one does."""
    return CheckRatings(mapped=mappings.all_mappings(), unknown=mappings.unknown_ratings()[:_UNKNOWN_LISTED])


@blueprint.put("/admin/sources/ratings")
@requires("admin")
@blueprint.input(MappedRating, arg_name="new")
@blueprint.output(MappedRating)
def map_rating(new: MappedRating) -> MappedRating:
    """Say what a fact-checker's rating means. A number needs its publisher."""
    mappings.set_mapping(new)
    refresh_all()
    return new


@blueprint.delete("/admin/sources/ratings")
@requires("admin")
@blueprint.input(Rating, location="query", arg_name="old")
@blueprint.output({}, status_code=204)
def remove_mapping(old: Rating) -> str:
    """Forget what a rating was said to mean."""
    if not mappings.remove_mapping(old):
        abort(404, "That rating is not mapped for that publisher.")
    refresh_all()
    return ""
