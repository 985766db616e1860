"""The address imitates a well-rated outlet's."""

from ml.verdict.signals.base import Finding, ScoredArticle, SignalDefinition


def weigh(article: ScoredArticle) -> Finding | None:
    if not (found := article.evidence.page_facts.imitation):
        return None
    sentence = f"The address {found.host} looks like that of {found.outlet}, but it is a different address."
    # It says nothing of the story itself, so it adds no weight.
    return Finding(0.0, sentence)


SIGNAL = SignalDefinition("imitation", "Look-alike address", "page", "page_facts", weigh)
