"""From log-odds to one of the five verdicts. A false accusation costs more than a miss."""

from typing import NamedTuple

from ml.evidence import Evidence
from ml.records import FactCheck, Verdict
from ml.terms import record_size, sharer_records

CONFIDENT = 1.4  # 80%: what a flag takes when the shipped text model would not raise it
LEANS_REAL = -1.0
STRONG = 2.0  # a signal that weighs this much against the total is a conflict

_RULED: dict[str | None, Verdict] = {
    "fake": "likely_false",
    "false": "likely_false",
    "real": "no_warning",
    "true": "no_warning",
    "satire": "satire",
}


class Thresholds(NamedTuple):
    clear: float
    flag: float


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


def _warrants_flag(weights: Weights, evidence: Evidence, limits: Thresholds) -> bool:
    total = sum(weights)
    if not any(map(record_size, sharer_records(evidence))):
        total -= max(weights.social, 0)  # strangers' timing and profiles accuse nobody
    if not evidence.unreadable and weights.content > limits.flag:
        return total > limits.flag
    # The site and the manner of sharing may confirm a suspicion, but never raise one.
    suspicious = weights.text + weights.sharers > max((limits.clear + limits.flag) / 2, 0)
    return suspicious and total > max(limits.flag, CONFIDENT)


def weighed(weights: Weights, evidence: Evidence, limits: Thresholds) -> Verdict:
    total = sum(weights)
    grade = evidence.source.grade if evidence.source else None
    accounts = weights.sharers + weights.social
    if _warrants_flag(weights, evidence, limits):
        vouched_for = accounts < -STRONG or (grade == "high" and accounts < STRONG)
        return "unclear" if vouched_for else "likely_false"
    ceiling = LEANS_REAL if evidence.unreadable else max(weights.content, 0)
    doubted = grade == "low" or accounts > STRONG or weights.text > max(limits.flag, CONFIDENT)
    return "no_warning" if total < limits.clear and total <= ceiling and not doubted else "unclear"
