"""When a fact-check that names a page decides that page's verdict, and which checks a result shows."""

from collections.abc import Iterable, Sequence

from ml.claims.factchecks.published import digest
from ml.inputs.urls import is_front_page, url_key
from ml.schema.results import FactCheck
from ml.schema.values import Grade
from ml.sites.places import place_of

SHOWN = 5
_ORDER = ("decides", "repeats_claim", "same_subject", "claim_on_page", "related")


def page_of(url: str) -> str:
    return digest(url_key(url))


def home_of(url: str) -> str:
    """What a check at this address marks as a fact-checker's: the site, or on a platform just the page."""
    place = place_of(url)
    return page_of(url) if place.is_platform else place.site


def judge_appearances(
    url: str, checks: Sequence[FactCheck], grade: Grade | None, is_fact_checkers: bool
) -> list[FactCheck]:
    """Of recognised fact-checkers' checks that name this page as where their claim appeared."""
    may_only_quote = grade == "high" or is_fact_checkers or is_front_page(url)
    decided = not may_only_quote and {check.ruling for check in checks} - {None} == {"false"}
    return [
        check.model_copy(update={"match": "decides" if decided and check.ruling else "claim_on_page"})
        for check in checks
    ]


def shown_together(checks: Iterable[FactCheck]) -> list[FactCheck]:
    """Each once, those that bear on the verdict first."""
    distinct: dict[tuple[str, str], FactCheck] = {}
    for check in sorted(checks, key=lambda check: _ORDER.index(check.match)):
        distinct.setdefault((check.url or check.id, check.claim), check)
    return list(distinct.values())[:SHOWN]
