"""The details of a claim that its reports leave out. The stance model often reads past a single word.

A word is such a detail if no report has it, and the claim comes closer to them in meaning without it.
Leaving out a synonym or a translation takes the claim further away instead.
"""

from collections.abc import Collection, Sequence

from ml.claims.coverage.reports import Report
from ml.claims.models.runtime import Models
from ml.claims.passages import one_line
from ml.claims.words import terms

_ADDED_DETAIL, _OTHER_SUBJECT = 0.006, 0.05  # differences of cosines
_LONG_NUMBER = 3  # digits


def adds_a_detail(models: Models, claim: str, reports: Sequence[Report]) -> bool:
    words = _unreported_words(claim, reports)
    # The encoder hardly notices a number, and outlets spell out only small ones.
    has_a_long_number = any(sum(map(str.isdecimal, word)) >= _LONG_NUMBER for word in words)
    return has_a_long_number or _greatest_gain(models, claim, words, reports) > _ADDED_DETAIL


def names_another_subject(models: Models, claim: str, report: Report) -> bool:
    names = {word for word in _unreported_words(claim, [report]) if word[0].isupper()}
    return _greatest_gain(models, claim, names, [report]) > _OTHER_SUBJECT


def _unreported_words(claim: str, reports: Sequence[Report]) -> set[str]:
    reported = {term for report in reports for term in terms(f"{report.title} {report.summary}")}
    return {word for word in claim.split() if not reported.issuperset(terms(word))}


def _greatest_gain(models: Models, claim: str, words: Collection[str], reports: Sequence[Report]) -> float:
    """How much closer the claim comes to every one of the headlines, at most, without one of these words."""
    if not words:
        return 0.0
    shortened = [" ".join(word for word in claim.split() if word != omitted) for omitted in words]
    cosines = models.encode([claim, *shortened]) @ models.encode([one_line(r.title) for r in reports]).T
    return float((cosines[1:] - cosines[0]).min(axis=1).max())
