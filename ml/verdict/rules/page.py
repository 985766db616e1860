"""A person's ruling on this very page: an analyst's label, or else a fact-check that names it."""

from ml.verdict.rules.base import VERDICT_OF_RULING, Decision, Doubt
from ml.verdict.signals.base import ScoredArticle


def decide(article: ScoredArticle) -> Decision | Doubt | None:
    evidence = article.evidence
    if evidence.label:
        return Decision(VERDICT_OF_RULING[evidence.label], "ruling", "label")
    check = evidence.first_check("decides")
    if check and check.ruling in VERDICT_OF_RULING:
        return Decision(VERDICT_OF_RULING[check.ruling], "ruling", "fact_check")
    # A mixed rating decides nothing, and clears nothing either. A well-rated site may only be quoting.
    undecided = evidence.text and evidence.first_check("claim_on_page")
    return (
        Doubt("fact_check")
        if undecided and undecided.ruling != "true" and not evidence.is_well_rated
        else None
    )
