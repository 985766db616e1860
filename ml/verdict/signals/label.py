"""An analyst's label, on this page or on the story that it copies."""

from ml.schema.values import Label, Verdict
from ml.verdict.evidence import Original
from ml.verdict.signals.base import Case, Finding, SignalDefinition

_MEANINGS: dict[Label, tuple[str, Verdict]] = {
    "fake": ("false", "likely_false"),
    "real": ("real news", "no_warning"),
    "satire": ("satire", "satire"),
}
_LONGEST_TITLE = 150


def weigh(case: Case) -> Finding | None:
    label, original = case.evidence.label, case.evidence.original
    if label:
        words, verdict = _MEANINGS[label]
        return Finding(0, f"An analyst here labelled this page as {words}.", ruling=verdict)
    if original and not original.check:
        return of_copy(original, f"an analyst here labelled as {_MEANINGS[original.label][0]}")
    return None


def of_copy(original: Original, ruled: str) -> Finding:
    """`ruled` says who ruled on the original and how, as in "Snopes rated false"."""
    title = original.title and f"“{original.title[:_LONGEST_TITLE]}”"
    name = f"{title} ({original.url})" if title and original.url else title or original.url or "a pasted text"
    if original.binding:
        headline = f"Copy of a story that {ruled}" if original.label == "fake" else None
        return Finding(0, f"It is a copy of {name}, which {ruled}.", _MEANINGS[original.label][1], headline)
    if original.label == "real" and original.changed:
        caution = "This text has been changed, so that does not clear it."
    else:
        caution = "That is not passed on to this page, since either may be an altered copy of the other."
    return Finding(0, f"It shares most of its text with {name}, which {ruled}. {caution}")


SIGNAL = SignalDefinition("label", "Analyst's label", "ruling", None, weigh)
