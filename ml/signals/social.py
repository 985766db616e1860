"""How the first posts followed one another, by the retrained model."""

from ml.signals.base import Case, Finding, SignalDefinition


def weigh(case: Case) -> Finding | None:
    if not (term := round(case.fitted.get("social", 0), 4)):
        return None
    read = ["order", "timing"]
    if any(post.text for post in case.evidence.window):
        read.append("wording")
    if any(post.profile for post in case.evidence.window):
        read.append("profiles")
    aspects = f"{', '.join(read[:-1])} and {read[-1]}"
    way = "more" if term > 0 else "less"
    return Finding(term, f"The {aspects} of the first posts make it {way} likely to be false.")


SIGNAL = SignalDefinition("social", "Early spread", "spread", "window", weigh)
