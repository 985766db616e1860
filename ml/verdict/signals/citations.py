"""The story cites mostly low-rated sites."""

from ml.sites.page_facts import Citations
from ml.verdict.signals.base import Finding, ScoredArticle, SignalDefinition

FEWEST_LOW_RATED = 2
_NAMED = 3


def mostly_low_rated(cited: Citations) -> bool:
    return len(cited.low_rated) >= FEWEST_LOW_RATED and 2 * len(cited.low_rated) > cited.rated


def weigh(article: ScoredArticle) -> Finding | None:
    cited = article.evidence.page_facts.citations
    if not cited or not mostly_low_rated(cited):
        return None
    low = len(cited.low_rated)
    names = ", ".join(cited.low_rated[:_NAMED]) + (" and others" if low > _NAMED else "")
    # A debunk links to what it refutes, so this is shown and not weighed.
    return Finding(
        0.0, f"Of the {cited.rated} rated sites that it links to, {low} are rated unreliable: {names}."
    )


SIGNAL = SignalDefinition("citations", "Sites it cites", "page", "page_facts", weigh)
