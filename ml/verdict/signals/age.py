"""The story is years old, and may be going round as if it were new."""

from ml.verdict.signals.base import Finding, ScoredArticle, SignalDefinition

OLD_YEARS = 2


def weigh(article: ScoredArticle) -> Finding | None:
    age = article.evidence.page_facts.age
    if not age or age.years < OLD_YEARS:
        return None
    # An old story is no less true, so this is shown and not weighed.
    return Finding(
        0.0, f"The page says that it was published in {age.published:%B %Y}, over {age.years} years ago."
    )


SIGNAL = SignalDefinition("age", "Old story", "page", "page_facts", weigh)
