"""What a signal is given, and what it gives back."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple, Protocol

from ml.verdict.evidence import Evidence

if TYPE_CHECKING:
    from ml.text.model import TextScore

NOTICEABLE = 0.25  # a smaller term is not said to raise or lower concern

# The verdict rules weigh signals by their kind, so a new signal needs no new rule.
SignalKind = Literal["ruling", "coverage", "wording", "site", "page", "sharers", "spread"]


class TextScorer(Protocol):
    """All that the detector and its training ask of a text model."""

    @property
    def clear_threshold(self) -> float: ...

    @property
    def flag_threshold(self) -> float: ...

    def score(self, articles: Sequence[tuple[str, str]], explain: bool = True) -> Iterable["TextScore"]: ...


class Thresholds(NamedTuple):
    """The log-odds below which the text model clears a text, and above which it flags one."""

    clear: float
    flag: float

    @classmethod
    def of(cls, text: TextScorer) -> "Thresholds":
        return cls(text.clear_threshold, text.flag_threshold)

    @property
    def span(self) -> float:
        return self.flag - self.clear


class ScoredArticle(NamedTuple):
    """One article, as every signal sees it."""

    evidence: Evidence
    score: "TextScore | None"  # the text model's; None when the text is unreadable
    limits: Thresholds
    fitted: Mapping[str, float]  # the retrained model's terms, by signal name


class Finding(NamedTuple):
    term: float  # added to the log-odds of being false
    sentence: str  # something that a fact-checker could quote


class SignalDefinition(NamedTuple):
    name: str  # in JSON
    title: str  # as people see it
    kind: SignalKind
    needs: str | None  # the field of Evidence without which it is not asked
    weigh: Callable[[ScoredArticle], Finding | None]


def clamp(term: float, most: float) -> float:
    return max(-most, min(most, term))
