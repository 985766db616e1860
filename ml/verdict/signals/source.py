"""The site: its published ratings, and its other stories that were checked here."""

from ml.accounts.first_sharers import lean
from ml.schema.display import counted
from ml.schema.results import Source
from ml.verdict.signals.base import Finding, ScoredArticle, SignalDefinition, clamp

MAX_RECORD_TERM = 1.5
# In spans, the distance between the text model's two thresholds. One span lifts every text that
# would not be cleared to a flag, and none that would, so a rating never accuses alone.
_SPANS: dict[str | None, float] = {"low": 1.0, "high": -0.25}


def rating_term(source: Source | None, span: float) -> float:
    return _SPANS.get(source.grade, 0.0) * span if source else 0.0


def site_record(source: Source | None) -> tuple[int, int]:
    """False and real stories. Anyone can publish on a platform, so its record says nothing."""
    if source is None or source.grade == "platform":
        return 0, 0
    return source.fake_stories, source.real_stories


def record_term(source: Source | None) -> float:
    return clamp(lean(*site_record(source)) / 2, MAX_RECORD_TERM)


def weigh(article: ScoredArticle) -> Finding | None:
    source = article.evidence.source
    assert source
    sentences = [source.summary] if source.grade else []
    if stories := sum(site_record(source)):
        checked = f"{counted(stories, 'other story', 'other stories')} from {source.site} checked here"
        false = counted(source.fake_stories, "was", "were") if source.fake_stories else "none was"
        sentences.append(f"Of {checked}, {false} false.")
    if not sentences:
        return None
    term = rating_term(source, article.limits.span)
    term += article.fitted.get("source", record_term(source))
    return Finding(term, " ".join(sentences))


SIGNAL = SignalDefinition("source", "Site", "site", "source", weigh)
