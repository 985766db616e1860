"""When a fact-check that names a page decides that page's verdict."""

from collections.abc import Sequence

from ml.factchecks.published import digest
from ml.records import FactCheck, Grade
from ml.sources.places import is_front_page, place_of
from ml.urls import url_key


def page_of(url: str) -> str:
    return digest(url_key(url))


def home_of(url: str) -> str:
    """What a check at this address marks as a fact-checker's: the site, or on a platform just the page."""
    place = place_of(url)
    return page_of(url) if place.is_platform else place.site


def judge_appearances(
    url: str, checks: Sequence[FactCheck], grade: Grade | None, is_fact_checkers: bool
) -> list[FactCheck]:
    """The checks that name this page as where their claim appeared, the deciding ones first."""
    may_only_quote = grade == "high" or is_fact_checkers or is_front_page(url)
    decided = not may_only_quote and {check.ruling for check in checks} - {None} == {"false"}
    judged = [
        check.model_copy(update={"match": "decides" if decided and check.ruling else "claim_on_page"})
        for check in checks
    ]
    return sorted(judged, key=lambda check: check.match != "decides")
