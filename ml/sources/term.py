"""What a site's rating adds to the log-odds that an article is false."""

from ml.records import Source

# In spans, the distance between the text model's two thresholds. One span lifts every text that
# would not be cleared to a flag, and none that would, so a rating never accuses alone.
_SPANS = {"low": 1.0, "high": -0.25}


def source_term(source: Source | None, span: float) -> tuple[float, str]:
    """The term and its sentence; zero for a site that is unrated, disputed or a platform."""
    if source is None or source.grade is None:
        return 0.0, ""
    return _SPANS.get(source.grade, 0.0) * span, source.summary
