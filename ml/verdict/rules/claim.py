"""A fact-checker's ruling on a claim that this text makes."""

from ml.claims.words import plain
from ml.inputs.messages import claim_in
from ml.schema.results import FactCheck
from ml.verdict.attribution import who_rated
from ml.verdict.evidence import Evidence
from ml.verdict.rules.base import VERDICT_OF_RULING, Decision, Doubt
from ml.verdict.signals.base import Case
from ml.verdict.signals.sharers import links_term, stories_term


def decide(case: Case) -> Decision | Doubt | None:
    evidence = case.evidence
    is_message = bool(evidence.claim_search)
    if check := evidence.first_check("repeats_claim"):
        headline = f"Repeats a claim that {who_rated(check)}"
        if check.ruling in VERDICT_OF_RULING and _covers_the_text(check, evidence):
            return Decision(VERDICT_OF_RULING[check.ruling], "ruling", "fact_check", headline)
        return Doubt("fact_check", headline) if check.ruling != "true" or is_message else None
    if check := evidence.first_check("same_subject"):
        return Doubt("fact_check") if check.ruling != "true" or is_message else None
    # A short message is never cleared. One with nothing to judge it by stays unchecked.
    if is_message and not evidence.original and (case.score or stories_term(evidence) + links_term(case) < 0):
        return Doubt("fact_check")
    return None


def _covers_the_text(check: FactCheck, evidence: Evidence) -> bool:
    """A true claim clears nothing that is said beside it, and a joke may head a serious article."""
    if evidence.claim_search and check.ruling == "true":
        return plain(claim_in(f"{evidence.title}\n{evidence.text}")) == plain(check.claim)
    return check.ruling == "false" or bool(evidence.claim_search)
