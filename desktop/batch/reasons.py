"""The reasons that can be quoted for a result."""

from ml.schema.results import Result, Sentence

_WARNINGS = ("likely_false", "unclear")


def marked_sentences(result: Result) -> list[Sentence]:
    """Those with a named technique first. A story that is not doubted has none to answer for."""
    marked = [sentence for sentence in result.sentences if sentence.weight > 0]
    ranked = sorted(marked, key=lambda sentence: (not sentence.technique_name, -sentence.weight))
    return ranked if result.verdict in _WARNINGS else []


def main_reason(result: Result) -> str:
    """The verdict already sums up the wording, so any other evidence or a quotation says more."""
    if why := result.error or result.reason:
        return why
    others = [signal for signal in result.signals if signal.name != "content"]
    if telling := [signal for signal in others if signal.effect or signal is result.signals[0]]:
        return telling[0].sentence
    if marked := [s for s in marked_sentences(result) if s.technique or s.text != result.title]:
        name = marked[0].technique_name
        return f"{name}: “{marked[0].text}”" if name else f"“{marked[0].text}”"
    if rest := result.signals if result.verdict in _WARNINGS else others:
        return rest[0].sentence
    return ""


def site_summary(result: Result) -> str:
    """Empty when a signal has said the same."""
    summary = result.source.summary if result.source else ""
    return "" if any(summary in signal.sentence for signal in result.signals) else summary
