"""A fact-checker's ruling on this page, on the story that it copies, or on a claim that it repeats."""

from ml.schema.results import FactCheck
from ml.verdict.copy_words import copy_sentence
from ml.verdict.signals.base import Case, Finding, SignalDefinition

_NOTHING_FOUND = {
    "searched": "No fact-check of this claim was found, which is no proof that it is true.",
    "none_imported": "No fact-checks are imported, so none could be searched for this claim.",
}


def weigh(case: Case) -> Finding | None:
    evidence = case.evidence
    if (check := evidence.first_check("decides")) and check.ruling:
        return Finding(
            0, f"{_publisher(check)} rated a claim made on this page “{check.rating or check.ruling}”."
        )
    original = evidence.original
    if original and original.check and (original.binding or not evidence.fact_checks):
        return Finding(0, copy_sentence(original))
    if check := evidence.first_check("repeats_claim"):
        return Finding(0, _cited(check))
    if check := evidence.first_check("same_subject"):
        caution = "This text is on the same subject, but may deny it, report on it or differ from it."
        return Finding(0, f"{_cited(check)} {caution}")
    if check := evidence.first_check("claim_on_page"):
        rating = check.rating or check.ruling
        ruled = f": {_publisher(check)} rated it “{rating}”" if rating else ""
        return Finding(0, f"A claim on this page was checked{ruled}. The page may only be quoting it.")
    if evidence.claim_search and not evidence.original:
        return Finding(0, _NOTHING_FOUND[evidence.claim_search])
    return None


def _publisher(check: FactCheck) -> str:
    return check.publisher or "A fact-checker"


def _cited(check: FactCheck) -> str:
    claim, when = check.claim.strip('“”" '), f" on {check.date}" if check.date else ""
    rated = f" and rated it “{check.rating}”" if check.rating else ""
    link = f" ({check.url})" if check.url else ""
    return f"{_publisher(check)} checked the claim “{claim}”{when}{rated}{link}."


SIGNAL = SignalDefinition("fact_check", "Fact-check", "ruling", None, weigh)
