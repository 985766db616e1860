"""The fusion: the text's log-odds plus one term for each other signal, as a verdict with its reasons."""

from collections.abc import Sequence
from math import tanh
from typing import TYPE_CHECKING

from ml import explain as words
from ml.evidence import Evidence
from ml.records import VERDICT_NAMES, Result, Verdict
from ml.sources import source_term
from ml.terms import Terms, counted_terms
from ml.verdicts import TextScorer, Thresholds, Weights, decided, deciding_check, weighed

if TYPE_CHECKING:
    from ml.retrained.model import LocalModel
    from ml.text.model import TextScore

CERTAIN = 4.6  # 99%: people who check facts also err


class Detector:
    """Holds no state of its own, so threads may share it."""

    def __init__(self, text: TextScorer, local: "LocalModel | None" = None) -> None:
        self.text = text
        self.local = local
        self.limits = Thresholds.of(text)

    def judge(self, batch: Sequence[Evidence], explain: bool = True) -> list[Result]:
        """One result for each article, in order. Without `explain`, no sentences of the text are marked."""
        return self.conclude(batch, self.read(batch, explain))

    def read(self, batch: Sequence[Evidence], explain: bool = True) -> list["TextScore | None"]:
        """Needs only the articles' own words, so it can run while the other evidence is gathered."""
        readable = [(e.title, e.text) for e in batch if not e.unreadable]
        scored = iter(self.text.score(readable, explain=explain) if readable else ())
        return [None if e.unreadable else next(scored) for e in batch]

    def conclude(self, batch: Sequence[Evidence], scores: Sequence["TextScore | None"]) -> list[Result]:
        contents = [score.log_odds if score else 0.0 for score in scores]
        terms = self.local.terms(batch, contents) if self.local else [counted_terms(e) for e in batch]
        return [self._result(*row) for row in zip(batch, scores, terms, strict=True)]

    def _result(self, evidence: Evidence, score: "TextScore | None", terms: Terms) -> Result:
        ruling = decided(evidence)
        if score is None and not evidence.window:
            if ruling is None:
                return Result(reason=evidence.unreadable)
            terms = terms._replace(local_content=0.0)
        rating, rating_in_words = source_term(evidence.source, self.limits.flag - self.limits.clear)
        content = score.log_odds if score else 0.0
        parts = content, terms.local_content, rating + terms.site_record, terms.sharers, terms.social
        weights = Weights(*(round(part, 4) for part in parts))
        satire = bool(score and score.satire)
        verdict = ruling or weighed(weights, evidence, self.limits, satire)

        signals = list(words.weighed_signals(weights, evidence, rating_in_words, satire, self.limits))
        signals.sort(
            key=lambda s: (ruling == "satire" and s.name == "source", abs(s.contribution)), reverse=True
        )
        override = _override(verdict, sum(weights))
        if evidence.label:
            signals.insert(0, words.label_signal(evidence.label, override))
        elif check := deciding_check(evidence):
            signals.insert(0, words.fact_check_signal(check, override))
        elif check := next((c for c in evidence.fact_checks if c.match == "claim_on_page"), None):
            signals.append(words.fact_check_signal(check, 0.0))

        text_alone = verdict == "likely_false" and not ruling and words.rests_on_text_alone(weights)
        return Result(
            verdict=verdict,
            headline=words.TEXT_ALONE_HEADLINE if text_alone else VERDICT_NAMES[verdict],
            probability=round(probability(sum(signal.contribution for signal in signals)), 6),
            signals=signals,
            sentences=score.sentences if score else [],
        )


def probability(log_odds: float) -> float:
    return (1 + tanh(log_odds / 2)) / 2


def _override(verdict: Verdict, total: float) -> float:
    """What a person's ruling has to add for the probability to agree with it."""
    if verdict == "satire":
        return 0.0
    gap = max(CERTAIN - total, 0.0) if verdict == "likely_false" else min(-CERTAIN - total, 0.0)
    return round(gap, 4)
