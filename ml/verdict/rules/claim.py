"""A fact-checker's ruling on a claim that this text makes, or asks about."""

from datetime import date, timedelta
from typing import Literal

from ml.claims.evidence import ClaimEvidence, ClaimMatch
from ml.claims.factchecks.dates import possible_days
from ml.claims.passages import is_question
from ml.schema.results import FactCheck
from ml.verdict.attribution import who_rated
from ml.verdict.rules.base import VERDICT_OF_RULING, Decision, Doubt
from ml.verdict.rules.coverage import outranks
from ml.verdict.signals.base import ScoredArticle
from ml.verdict.signals.sharers import links_term, stories_term

_OLD = timedelta(days=365)
_OPENINGS = {"repeats": "Repeats", "asks": "Asks about", "denies": "Disputes"}

MatchKind = Literal["repeats_claim", "same_subject", "related"]


def decide(article: ScoredArticle) -> Decision | Doubt | None:
    evidence, claims = article.evidence, article.evidence.claims
    standing = [match for match in claims.matches if not outranks(evidence, match)]
    if repeated := [match for match in standing if match_kind(match, claims) == "repeats_claim"]:
        match = next((match for match in repeated if match.check.ruling == "false"), repeated[0])
        if match.check.ruling in VERDICT_OF_RULING and _covers_the_text(match, claims):
            return Decision(VERDICT_OF_RULING[match.check.ruling], "ruling", "fact_check", _headline(match))
        is_partly_true = match.check.ruling == "true"
        headline = "Only a part of this is known to be true" if is_partly_true else _headline(match)
        return Doubt("fact_check", headline) if _raises_doubt(match, claims) else None
    for match in standing:
        if match_kind(match, claims) == "same_subject" and _raises_doubt(match, claims):
            if _is_put_forward(match, claims) or (claims.is_message and is_question(match.passage)):
                return Doubt("fact_check", f"Not sure: it is like a claim that {who_rated(match.check)}")
            return Doubt("fact_check", _headline(match) if match.stance == "denies" else None)
    # A short message is never cleared. One with nothing to judge it by stays unchecked.
    has_signs = article.score or stories_term(evidence) + links_term(article) < 0
    return Doubt("fact_check") if claims.is_message and not evidence.original and has_signs else None


def checks_to_show(claims: ClaimEvidence) -> list[FactCheck]:
    return [match.check.model_copy(update={"match": match_kind(match, claims)}) for match in claims.matches]


def match_kind(match: ClaimMatch, claims: ClaimEvidence) -> MatchKind:
    """Only a check whose claim is repeated can decide. One on the same subject leaves the text in doubt."""
    if claims.may_only_quote or not match.is_trusted or match.stance == "related":
        return "related"
    if not _is_put_forward(match, claims):
        return "same_subject" if claims.is_message or match.stance != "denies" else "related"
    if match.lacks_the_picture or may_have_come_true(match, claims) or _is_contested(match, claims):
        return "same_subject"
    return "repeats_claim"


def may_have_come_true(match: ClaimMatch, claims: ClaimEvidence) -> bool:
    """Arrests and closures that were hoaxes do happen later, and everyone dies in the end."""
    days = possible_days(match.check.date)
    is_old = bool(days) and days[0] < (claims.written or date.today()) - _OLD
    return is_old and (match.event == "death" or (match.event is not None and not match.word_for_word))


def _is_put_forward(match: ClaimMatch, claims: ClaimEvidence) -> bool:
    """A reader's question wants the check's answer. An article that asks it may well give that answer."""
    return match.stance == "repeats" or (match.stance == "asks" and claims.is_message)


def _is_contested(match: ClaimMatch, claims: ClaimEvidence) -> bool:
    """The same words deny a likelier claim, or repeat one that was rated otherwise."""
    place = claims.matches.index(match)
    for number, other in enumerate(claims.matches):
        if not other.is_trusted or (match.word_for_word and not other.word_for_word):
            continue
        if other.stance == "denies" and other.check.ruling != "true" and number < place:
            return True
        same_words = other.passage in match.passage or match.passage in other.passage
        if (
            same_words
            and _is_put_forward(other, claims)
            and other.check.ruling not in (None, match.check.ruling)
        ):
            opposite = "true" in (other.check.ruling, match.check.ruling)
            if opposite or number < place or other.word_for_word:
                return True
    return False


def _covers_the_text(match: ClaimMatch, claims: ClaimEvidence) -> bool:
    """A true claim clears nothing that is said beside it, and a joke may head a serious article."""
    if match.check.ruling == "true":
        return match.is_whole_text
    return match.check.ruling == "false" or claims.is_message


def _raises_doubt(match: ClaimMatch, claims: ClaimEvidence) -> bool:
    return claims.is_message or match.check.ruling != "true"


def _headline(match: ClaimMatch) -> str:
    return f"{_OPENINGS[match.stance]} a claim that {who_rated(match.check)}"
