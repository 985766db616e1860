"""When a fact-check that names a page decides that page's verdict."""

from collections.abc import Sequence

from ml.records import FactCheck, Grade
from ml.sources.places import is_front_page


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
