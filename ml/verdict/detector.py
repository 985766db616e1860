"""Judging a batch: every signal weighs its evidence, the rules decide, and the result gives the reasons."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from math import tanh
from typing import TYPE_CHECKING, Protocol

from ml.schema import display
from ml.schema.results import Result, Signal
from ml.schema.values import Verdict
from ml.verdict.evidence import Evidence
from ml.verdict.rules import decide
from ml.verdict.signals import SIGNALS
from ml.verdict.signals.base import (
    NOTICEABLE,
    Finding,
    ScoredArticle,
    SignalDefinition,
    SignalKind,
    TextScorer,
    Thresholds,
)

if TYPE_CHECKING:
    from ml.text.model import TextScore

CERTAIN = 4.6  # 99%: people who check facts also err


class Retrained(Protocol):
    def terms(self, batch: Sequence[Evidence], contents: Sequence[float]) -> Sequence[Mapping[str, float]]:
        """For each article, given the text model's log-odds: the fitted terms, by signal name."""


class Detector:
    """Holds no state of its own, so threads may share it."""

    def __init__(self, text: TextScorer, retrained: Retrained | None = None) -> None:
        self.text = text
        self.retrained = retrained
        self.limits = Thresholds.of(text)

    def judge(self, batch: Sequence[Evidence], explain: bool = True) -> list[Result]:
        """One result for each article, in order. Without `explain`, no sentences of the text are marked."""
        return self.conclude(batch, list(self.read(batch, explain)))

    def read(self, batch: Sequence[Evidence], explain: bool = True) -> Iterator["TextScore | None"]:
        """Needs only the articles' own words, so other cores can read them while evidence is gathered."""
        readable = [(e.title, e.text) for e in batch if not e.unreadable]
        scored = iter(self.text.score(readable, explain=explain) if readable else ())
        return (None if e.unreadable else next(scored) for e in batch)

    def conclude(self, batch: Sequence[Evidence], scores: Sequence["TextScore | None"]) -> list[Result]:
        contents = [score.log_odds if score else 0.0 for score in scores]
        fitted = self.retrained.terms(batch, contents) if self.retrained else [{}] * len(batch)
        return [
            _result(ScoredArticle(evidence, score, self.limits, terms))
            for evidence, score, terms in zip(batch, scores, fitted, strict=True)
        ]


def probability(log_odds: float) -> float:
    return (1 + tanh(log_odds / 2)) / 2


def judge_without_text(evidence: Evidence) -> Result:
    """For a link whose page is not fetched, so that only a ruling or a satire site gives a verdict."""
    return _result(ScoredArticle(evidence, None, Thresholds(0, 0), {}))


def _findings(article: ScoredArticle) -> dict[SignalDefinition, Finding]:
    asked = (s for s in SIGNALS if s.needs is None or getattr(article.evidence, s.needs))
    return {signal: finding for signal in asked if (finding := signal.weigh(article))}


def _result(article: ScoredArticle) -> Result:
    findings = _findings(article)
    terms: dict[SignalKind, float] = defaultdict(float)
    for signal, finding in findings.items():
        terms[signal.kind] += finding.term
    decision, doubts = decide(article, terms)
    verdict, ground = decision.verdict, decision.ground
    unreadable, language = article.evidence.unreadable, article.evidence.language
    reason_code = unreadable.code if unreadable else None
    checks = list(article.evidence.fact_checks)
    if decision.check:
        others = (check for check in checks if check.id != decision.check.id)
        checks = [decision.check.model_copy(update={"match": "repeats_claim"}), *others]
    if verdict == "not_checked":
        why = [finding.sentence for signal, finding in findings.items() if signal.kind == "ruling"]
        if unreadable:  # where the words were read, the search for their claim matters more than their style
            why.insert(len(why) if unreadable.kind == "unjudged" else 0, unreadable.sentence)
        headline = decision.headline or display.headline(verdict, ground)
        return Result(
            headline=headline,
            reason=" ".join(why),
            reason_code=reason_code,
            language=language,
            fact_checks=checks,
        )

    for signal, finding in findings.items():
        if signal.name == decision.signal:
            gap = _gap_to_certainty(verdict, sum(terms.values()))
            findings[signal] = finding._replace(term=finding.term + gap)
        elif signal.kind == "sharers":
            findings[signal] = finding._replace(term=finding.term - decision.sharers_discount)
    doubting = {doubt.signal for doubt in doubts}
    # A flag or a green result starts with its ground.
    leading = {signal.name for signal in findings if signal.kind == ground and verdict != "unclear"}
    signals = sorted(
        (_shown(signal, finding) for signal, finding in findings.items()),
        key=lambda signal: (
            signal.name != decision.signal,
            signal.name not in doubting,
            signal.name not in leading,
            -abs(signal.contribution),
        ),
    )
    is_clean = article.score is not None and article.score.log_odds < article.limits.clear
    is_clean_message = is_clean and verdict == "unclear" and article.evidence.claims.is_message
    total = sum(signal.contribution for signal in signals)
    return Result(
        verdict=verdict,
        ground=ground,
        grounds=[ground, *decision.other_grounds] if verdict == "likely_false" else [],
        tone=display.tone(verdict, ground),
        headline=decision.headline or display.headline(verdict, ground),
        strength=display.strength(verdict, ground, total - article.limits.flag),
        probability=float(f"{probability(total):.6g}"),
        reason_code=reason_code,
        language=language,
        notes=[display.TOO_SHORT_TO_CLEAR] if is_clean_message else [],
        signals=signals,
        fact_checks=checks,
        sentences=article.score.sentences if article.score else [],
        claims=list(article.score.claims) if article.score else [],
    )


def _gap_to_certainty(verdict: Verdict, total: float) -> float:
    """What a ruling has to add for the probability to agree with it."""
    if verdict == "satire":
        return 0.0
    return max(CERTAIN - total, 0.0) if verdict == "likely_false" else min(-CERTAIN - total, 0.0)


def _shown(signal: SignalDefinition, finding: Finding) -> Signal:
    # The text model's term is measured against its thresholds, not zero, so its sentence says which way.
    moves = signal.name != "content" and abs(finding.term) >= NOTICEABLE
    return Signal(
        name=signal.name,
        title=signal.title,
        contribution=round(finding.term, 4),
        effect=display.effect(finding.term) if moves else None,
        sentence=finding.sentence,
    )
