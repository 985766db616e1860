"""What a rule gives back."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from ml.schema.results import FactCheck
from ml.schema.values import Ground, Label, Ruling, Verdict
from ml.verdict.signals.base import ScoredArticle, SignalKind

# A mixed ruling, or one that could not be read, decides nothing.
VERDICT_OF_RULING: Mapping[Label | Ruling | None, Verdict] = {
    "fake": "likely_false",
    "false": "likely_false",
    "real": "no_warning",
    "true": "no_warning",
    "satire": "satire",
}


class Decision(NamedTuple):
    verdict: Verdict
    ground: Ground
    signal: str | None = None  # the one that settles it: it is shown first, and sets the probability
    headline: str | None = None  # in place of the verdict's usual words
    other_grounds: tuple[Ground, ...] = ()  # independent evidence for the same flag
    sharers_discount: float = 0.0  # the part of the sharers' term that may not count
    check: FactCheck | None = None  # a ruling on another page, which now decides this one


class Doubt(NamedTuple):
    """Decides nothing, but keeps warning signs from clearing the text."""

    signal: str  # is shown first
    headline: str | None = None  # in place of "Not sure"


Rule = Callable[[ScoredArticle], Decision | Doubt | None]
TermsByKind = Mapping[SignalKind, float]  # the signals' terms, summed by kind
