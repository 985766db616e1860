"""Names and numbers as the user reads them."""

from ml.records import Badge, FactCheck, Result

BADGE_NAMES: dict[Badge, str] = {
    "not_credible": "Not credible",
    "unknown": "Unknown",
    "credible": "Credible",
    "strongly_credible": "Strongly credible",
}
SIGNAL_NAMES: dict[str, str] = {
    "content": "Wording",
    "local_content": "Likeness to your labels",
    "social": "Early spread",
    "sharers": "Sharers' records",
    "source": "Site",
    "fact_check": "Fact-check",
    "label": "Label",
}
CAVEAT = "Factlight finds warning signs, not truth. Read a flagged article before you name it."
_MATCH_NAMES = {
    "decides": "This page was checked",
    "claim_on_page": "A claim on this page was checked",
    "related": "Related; it does not affect the verdict",
}


def fact_check_note(check: FactCheck) -> str:
    return " · ".join(filter(None, [_MATCH_NAMES[check.match], check.publisher, check.date]))


def site_summary(result: Result) -> str:
    """Empty when a signal has said the same."""
    summary = result.source and (result.source.summary or f"No imported list rates {result.source.site}.")
    return summary if summary and not any(summary in signal.sentence for signal in result.signals) else ""


def percent(probability: float | None) -> str:
    """Never 0% or 100%: nothing here is certain."""
    if probability is None:
        return ""
    return "<1%" if probability < 0.01 else ">99%" if probability > 0.99 else f"{probability:.0%}"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def duration(seconds: float) -> str:
    for unit, size in (("days", 86_400), ("h", 3_600), ("min", 60)):
        if seconds >= 1.5 * size:
            return f"{round(seconds / size):,} {unit}"
    return f"{round(seconds)} s"


def is_web_link(url: str | None) -> bool:
    """Any other kind of link could start a program."""
    return (url or "").lower().startswith(("http://", "https://"))
