"""What a site's rating adds to the log-odds that an article is false."""

from ml.records import Source

_TERMS = {"low": 3.0, "high": -1.0}


def source_term(source: Source | None) -> tuple[float, str]:
    """The term and its sentence; zero for a site that is unrated, disputed or a platform."""
    if source is None or source.grade is None:
        return 0.0, ""
    return _TERMS.get(source.grade, 0.0), source.summary
