"""An analyst's label."""

from ml.records import Label, Verdict
from ml.signals.base import Case, Finding, SignalDefinition

_MEANINGS: dict[Label, tuple[str, Verdict]] = {
    "fake": ("false", "likely_false"),
    "real": ("real news", "no_warning"),
    "satire": ("satire", "satire"),
}


def weigh(case: Case) -> Finding:
    assert case.evidence.label
    words, verdict = _MEANINGS[case.evidence.label]
    return Finding(0, f"An analyst here labelled this page as {words}.", ruling=verdict)


SIGNAL = SignalDefinition("label", "Analyst's label", "ruling", "label", weigh)
