"""A fact-checker's ruling on this page, on the story that it copies, or on a claim that it repeats."""

from ml.claims.evidence import ClaimMatch
from ml.inputs.language import language_name
from ml.schema.results import FactCheck
from ml.verdict.copy_words import copy_sentence
from ml.verdict.evidence import Evidence
from ml.verdict.signals.base import Finding, ScoredArticle, SignalDefinition

_WORDS_ONLY = "The claim models are not installed, so only a claim that is repeated word for word can decide."
_NO_PROOF = "No fact-check of this claim was found, which is no proof that it is true."
_NOTHING_FOUND = {
    "meaning": _NO_PROOF,
    "words": f"{_NO_PROOF} {_WORDS_ONLY}",
    None: "No fact-checks are imported, so none could be searched for this claim.",
}
_MAY_DIFFER = "This text is on the same subject, but may deny it, report on it or differ from it."


def weigh(article: ScoredArticle) -> Finding | None:
    sentence = _sentence(article.evidence)
    return Finding(0, sentence) if sentence else None


def _sentence(evidence: Evidence) -> str | None:
    original, claims = evidence.original, evidence.claims
    if (check := evidence.first_check("decides")) and check.ruling:
        return f"{_publisher(check)} rated a claim made on this page “{check.rating or check.ruling}”."
    if original and original.check and not (original.difference and evidence.fact_checks):
        return copy_sentence(original)
    if repeated := [check for check in evidence.fact_checks if check.match == "repeats_claim"]:
        return _cited(next((check for check in repeated if check.ruling == "false"), repeated[0]), evidence)
    if check := evidence.first_check("same_subject"):
        match = next(m for m in claims.matches if (m.check.id, m.check.claim) == (check.id, check.claim))
        caution = (
            _caution(match)
            if claims.searched_by == "meaning" or match.event
            else f"{_MAY_DIFFER} {_WORDS_ONLY}"
        )
        return f"{_cited(check, evidence)} {caution}"
    if check := evidence.first_check("claim_on_page"):
        rating = check.rating or check.ruling
        ruled = f": {_publisher(check)} rated it “{rating}”" if rating else ""
        return f"A claim on this page was checked{ruled}. The page may only be quoting it."
    if claims.is_message and claims.matches:
        related = "A related fact-check was found, but this text may not make its claim."
        return related if claims.searched_by == "meaning" else f"{related} {_WORDS_ONLY}"
    return _NOTHING_FOUND[claims.searched_by] if claims.is_message and not original else None


def _caution(match: ClaimMatch) -> str:
    if match.stance == "denies":
        return "This text seems to dispute that claim."
    if match.lacks_the_picture:
        return "That check is about a picture or a video, and this text does not speak of one."
    if match.event:
        return "Such a thing can happen on any day, so that check may no longer hold."
    if match.stance == "repeats":
        return "This text also fits another check, with another answer."
    return _MAY_DIFFER


def _publisher(check: FactCheck) -> str:
    return check.publisher or "A fact-checker"


def _cited(check: FactCheck, evidence: Evidence) -> str:
    claim, when = check.claim.strip('“”" '), f" on {check.date}" if check.date else ""
    rated = f" and rated it “{check.rating}”" if check.rating else ""
    link = f" ({check.url})" if check.url else ""
    cited = f"{_publisher(check)} checked the claim “{claim}”{when}{rated}{link}."
    if check.explanation:
        cited += f" Its reason: “{check.explanation}”"
    if check.language and evidence.language and check.language != evidence.language:
        return f"{cited} That check is in {language_name(check.language)}."
    return cited


SIGNAL = SignalDefinition("fact_check", "Fact-check", "ruling", None, weigh)
