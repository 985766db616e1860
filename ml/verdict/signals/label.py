"""An analyst's label, on this page or on the story that it copies."""

from ml.schema.display import LABEL_NAMES
from ml.verdict.copy_words import copy_sentence
from ml.verdict.signals.base import Finding, ScoredArticle, SignalDefinition


def weigh(article: ScoredArticle) -> Finding | None:
    label, original = article.evidence.label, article.evidence.original
    if label:
        return Finding(0, f"An analyst here labelled this page as {LABEL_NAMES[label]}.")
    return Finding(0, copy_sentence(original)) if original and not original.check else None


SIGNAL = SignalDefinition("label", "Analyst's label", "ruling", None, weigh)
