"""A person's ruling on the story that this text is a copy of."""

from ml.verdict.copy_words import who_ruled
from ml.verdict.rules.base import VERDICT_OF_RULING, Decision, Doubt
from ml.verdict.signals.base import ScoredArticle


def decide(article: ScoredArticle) -> Decision | Doubt | None:
    original = article.evidence.original
    if not original:
        return None
    signal = "fact_check" if original.check else "label"
    if original.label == "real":
        # One changed word can make a true story false.
        is_cleared = original.is_identical and not original.is_contested
        return Decision("no_warning", "ruling", signal, check=original.check) if is_cleared else None
    if original.is_older or original.by_fact_checker or article.evidence.is_well_rated:
        return None  # it is likelier the story that the hoax was made from, or a report on the hoax
    if original.difference or original.is_contested:
        return Doubt(signal)
    headline = f"Copy of a story that {who_ruled(original)}" if original.label == "fake" else None
    return Decision(VERDICT_OF_RULING[original.label], "ruling", signal, headline, check=original.check)
