"""From log-odds to one of the five verdicts. A false accusation costs more than a miss."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple, Protocol

from ml.credibility import MIN_STORIES
from ml.evidence import Evidence
from ml.records import FactCheck, Verdict
from ml.terms import counted_sharers_term, sharer_records

if TYPE_CHECKING:
    from ml.text.model import TextScore

CONFIDENT = 1.4  # 80%: what a flag takes when the shipped text model would not raise it
LEANS_REAL = -1.0
BAD_RECORDS = 0.5  # about three false stories shared between them, and no real one
ENOUGH_WORDS = 100
STRONG = 2.0  # a signal that weighs this much against the total is a conflict

_RULED: dict[str | None, Verdict] = {
    "fake": "likely_false",
    "false": "likely_false",
    "real": "no_warning",
    "true": "no_warning",
    "satire": "satire",
}


class TextScorer(Protocol):
    """All that the detector and its training ask of a text model."""

    @property
    def clear_threshold(self) -> float: ...

    @property
    def flag_threshold(self) -> float: ...

    def score(self, articles: Sequence[tuple[str, str]], explain: bool = True) -> list["TextScore"]: ...


class Thresholds(NamedTuple):
    clear: float
    flag: float

    @classmethod
    def of(cls, text: TextScorer) -> "Thresholds":
        return cls(text.clear_threshold, text.flag_threshold)


class Weights(NamedTuple):
    """What each signal adds to the log-odds of being false."""

    content: float = 0.0
    local_content: float = 0.0
    source: float = 0.0
    sharers: float = 0.0
    social: float = 0.0

    @property
    def text(self) -> float:
        return self.content + self.local_content


def deciding_check(evidence: Evidence) -> FactCheck | None:
    return next((c for c in evidence.fact_checks if c.match == "decides" and c.ruling in _RULED), None)


def decided(evidence: Evidence) -> Verdict | None:
    """The verdict that people have already given: an analyst, a fact-checker or a list of satire sites."""
    if evidence.label:
        return _RULED[evidence.label]
    if check := deciding_check(evidence):
        return _RULED[check.ruling]
    return "satire" if evidence.source and evidence.source.grade == "satire" else None


def _records_are_bad(evidence: Evidence) -> bool:
    """Together they lean false, and at least one is long enough to mean it: one share says little."""
    repeated = any(
        r.fake_stories >= max(MIN_STORIES, r.real_stories) or r.low_rated_links >= 2 * MIN_STORIES
        for r in sharer_records(evidence)
    )
    return repeated and counted_sharers_term(evidence) >= BAD_RECORDS


def _warrants_flag(weights: Weights, evidence: Evidence, limits: Thresholds) -> bool:
    bad_records = _records_are_bad(evidence)
    if not bad_records:
        # Timing, profiles and being new accuse nobody.
        weights = weights._replace(sharers=min(weights.sharers + weights.social, 0), social=0)
    total = sum(weights)
    if weights.content > limits.flag and not evidence.unreadable:
        return total > limits.flag
    # A short text fails to be cleared for being short, which is no ground for suspicion.
    substantial = not evidence.unreadable and len(evidence.text.split(maxsplit=ENOUGH_WORDS)) >= ENOUGH_WORDS
    if substantial and evidence.source and evidence.source.grade == "low" and weights.text > limits.clear:
        return total > limits.flag
    # The site and the manner of sharing may confirm a suspicion, but never raise one.
    suspicious = weights.text + weights.sharers > max((limits.clear + limits.flag) / 2, 0)
    return (substantial or bad_records) and suspicious and total > max(limits.flag, CONFIDENT)


def weighed(weights: Weights, evidence: Evidence, limits: Thresholds, satire: bool = False) -> Verdict:
    total = sum(weights)
    grade = evidence.source.grade if evidence.source else None
    accounts = weights.sharers + weights.social
    # Wild hoaxes read much like satire, so tone excuses no story that its site or sharers speak against.
    if satire and grade != "low" and counted_sharers_term(evidence) < STRONG:
        return "satire"
    if _warrants_flag(weights, evidence, limits):
        vouched_for = accounts < -STRONG or (grade == "high" and accounts < STRONG)
        return "unclear" if vouched_for else "likely_false"
    ceiling = LEANS_REAL if evidence.unreadable else max(weights.content, 0)
    doubted = grade == "low" or accounts > STRONG or weights.text > max(limits.flag, CONFIDENT)
    # Wording and timing alone take a clearance away only when they leave the story no longer leaning real.
    barely_moved = total - weights.local_content - weights.social < limits.clear and total < LEANS_REAL
    cleared = total < limits.clear or barely_moved
    return "no_warning" if cleared and total <= ceiling and not doubted else "unclear"
