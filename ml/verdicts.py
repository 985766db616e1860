"""From the signals' terms to one of the five verdicts. A false accusation costs more than a miss."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from ml.records import Verdict
from ml.signals.base import Case, SignalKind
from ml.signals.sharers import record_size, records_are_bad, sharer_records

CONFIDENT = 1.4  # 80%: what a flag takes when the shipped text model would not raise it
LEANS_REAL = -1.0
ENOUGH_WORDS = 100
STRONG = 2.0  # a signal that weighs this much against the total is a conflict


class Balance:
    """What the rules ask of one article. `terms` are summed by their signals' kind."""

    def __init__(self, case: Case, terms: Mapping[SignalKind, float], doubted: bool = False) -> None:
        evidence, records = case.evidence, sharer_records(case.evidence)
        self.clear, self.flag = case.limits
        self.doubted = doubted
        self.readable = case.score is not None
        self.substantial = self.readable and len(evidence.text.split(maxsplit=ENOUGH_WORDS)) >= ENOUGH_WORDS
        self.satirical = bool(case.score and case.score.satire)
        self.grade = evidence.source.grade if evidence.source else None
        self.known_sharers = any(map(record_size, records)) or bool(evidence.learned)
        self.bad_records = records_are_bad(records)

        self.total = sum(terms.values())
        self.shipped_wording = case.score.log_odds if case.score else 0.0
        self.wording, self.spread = terms.get("wording", 0.0), terms.get("spread", 0.0)
        self.accounts = terms.get("sharers", 0.0) + self.spread
        # Timing, profiles and being new accuse nobody: without bad records, accounts can only vouch.
        accusing_accounts = self.accounts if self.bad_records else min(self.accounts, 0)
        self.accusing = self.total - self.accounts + accusing_accounts
        self.suspicion = self.wording + accusing_accounts - (self.spread if self.bad_records else 0)


class Rule(NamedTuple):
    verdict: Verdict
    when: str  # as the manual prints it
    applies: Callable[[Balance], bool]


def _warning_signs(b: Balance) -> bool:
    if b.readable and b.shipped_wording > b.flag:
        return b.accusing > b.flag
    # A short text fails to be cleared for being short, which is no ground for suspicion.
    if b.substantial and b.grade == "low" and b.wording > b.clear:
        return b.accusing > b.flag
    # The site and the manner of sharing may confirm a suspicion, but never raise one.
    suspicious = b.suspicion > max((b.clear + b.flag) / 2, 0)
    return (b.substantial or b.bad_records) and suspicious and b.accusing > max(b.flag, CONFIDENT)


def _vouched_for(b: Balance) -> bool:
    return b.accounts < -STRONG or (b.grade == "high" and b.accounts < STRONG)


def _cleared(b: Balance) -> bool:
    # Fitted wording and timing take a clearance away only when they leave the story no longer leaning real.
    unfitted = b.total - (b.wording - b.shipped_wording) - b.spread
    low_enough = b.total < b.clear or (unfitted < b.clear and b.total < LEANS_REAL)
    ceiling = max(b.shipped_wording, 0) if b.readable else LEANS_REAL
    conflict = b.doubted or b.grade == "low" or b.accounts > STRONG or b.wording > max(b.flag, CONFIDENT)
    return low_enough and b.total <= ceiling and not conflict


# The first rule that applies wins. A ruling by people comes before them all.
RULES = (
    Rule(
        "not_checked",
        "The text cannot be read, and no sharer has a record.",
        lambda b: not (b.readable or b.known_sharers or b.wording or b.doubted),
    ),
    Rule(
        "satire",
        "The text reads like satire, and neither the site's rating nor bad records speak against that.",
        lambda b: b.satirical and b.grade not in ("low", "high") and not b.bad_records,
    ),
    Rule(
        "likely_false",
        "The warning signs pass the flag threshold, and no good sharers or well-rated site vouch for it.",
        lambda b: _warning_signs(b) and not _vouched_for(b),
    ),
    Rule("no_warning", "The total is below the clear threshold, and nothing conflicts with that.", _cleared),
    Rule("unclear", "Anything else.", lambda _: True),
)


def verdict_of(balance: Balance) -> Verdict:
    return next(rule.verdict for rule in RULES if rule.applies(balance))
