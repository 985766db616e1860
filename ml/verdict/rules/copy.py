"""A person's ruling on the story that this text is a copy of."""

from ml.verdict.copy_words import who_ruled
from ml.verdict.rules.base import VERDICT_OF_RULING, Decision
from ml.verdict.signals.base import Case


def decide(case: Case) -> Decision | None:
    original = case.evidence.original
    if not (original and original.binding):
        return None
    headline = f"Copy of a story that {who_ruled(original)}" if original.label == "fake" else None
    return Decision(
        VERDICT_OF_RULING[original.label], "ruling", "fact_check" if original.check else "label", headline
    )
