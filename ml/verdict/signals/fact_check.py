"""A fact-checker's ruling on this page, on the story that it copies, or on a claim that it repeats."""

from ml.claims.factchecks.ratings import in_a_word
from ml.claims.words import plain
from ml.inputs.messages import claim_in
from ml.schema.results import FactCheck
from ml.schema.values import Verdict
from ml.verdict.evidence import Evidence
from ml.verdict.signals.base import Case, Finding, SignalDefinition
from ml.verdict.signals.label import of_copy
from ml.verdict.signals.sharers import links_term, stories_term

_VERDICTS: dict[str | None, Verdict] = {"false": "likely_false", "true": "no_warning", "satire": "satire"}
_NOTHING_FOUND = {
    "searched": "No fact-check of this claim was found, which is no proof that it is true.",
    "none_imported": "No fact-checks are imported, so none could be searched for this claim.",
}


def weigh(case: Case) -> Finding | None:
    evidence = case.evidence
    first = {check.match: check for check in reversed(evidence.fact_checks)}
    if (check := first.get("decides")) and check.ruling in _VERDICTS:
        sentence = f"{_publisher(check)} rated a claim made on this page “{check.rating or check.ruling}”."
        return Finding(0, sentence, ruling=_VERDICTS[check.ruling])
    original = evidence.original
    copied = of_copy(original, _ruled(original.check)) if original and original.check else None
    if copied and copied.ruling:
        return copied
    if check := first.get("repeats_claim"):
        return _repeated(check, evidence)
    if check := first.get("same_subject"):
        caution = "This text is on the same subject, but may deny it, report on it or differ from it."
        doubts = check.ruling != "true" or bool(evidence.claim_search)
        return Finding(0, f"{_cited(check)} {caution}", doubts=doubts)
    if check := first.get("claim_on_page"):
        rating = check.rating or check.ruling
        ruled = f": {_publisher(check)} rated it “{rating}”" if rating else ""
        sentence = f"A claim on this page was checked{ruled}. The page may only be quoting it."
        return Finding(0, sentence, doubts=_would_be_cleared_unchecked(case))
    if evidence.claim_search and not copied:
        return Finding(0, _NOTHING_FOUND[evidence.claim_search], doubts=_would_be_cleared_unchecked(case))
    return copied


def _repeated(check: FactCheck, evidence: Evidence) -> Finding:
    """A true claim clears nothing that is said beside it, and a joke may head a serious article."""
    is_message = bool(evidence.claim_search)
    decides = check.ruling == "false" or is_message
    if is_message and check.ruling == "true":
        decides = plain(claim_in(f"{evidence.title}\n{evidence.text}")) == plain(check.claim)
    return Finding(
        0,
        _cited(check),
        ruling=_VERDICTS.get(check.ruling) if decides else None,
        headline=f"Repeats a claim that {_ruled(check)}",
        doubts=check.ruling != "true" or is_message,
    )


def _would_be_cleared_unchecked(case: Case) -> bool:
    """A short message is never green. One with nothing to judge it by stays unchecked."""
    if not case.evidence.claim_search:
        return False
    return case.score is not None or stories_term(case.evidence) + links_term(case) < 0


def _publisher(check: FactCheck) -> str:
    return check.publisher or "A fact-checker"


def _ruled(check: FactCheck) -> str:
    word = in_a_word(check.rating)
    return f"{check.publisher or 'a fact-checker'} {f'rated {word}' if word else 'has checked'}"


def _cited(check: FactCheck) -> str:
    claim, when = check.claim.strip('“”" '), f" on {check.date}" if check.date else ""
    rated = f" and rated it “{check.rating}”" if check.rating else ""
    link = f" ({check.url})" if check.url else ""
    return f"{_publisher(check)} checked the claim “{claim}”{when}{rated}{link}."


SIGNAL = SignalDefinition("fact_check", "Fact-check", "ruling", None, weigh)
