"""How the wording compares with the stories that were labelled on this server."""

from ml.verdict.signals.base import Finding, ScoredArticle, SignalDefinition


def weigh(article: ScoredArticle) -> Finding | None:
    if not (term := round(article.fitted.get("local_content", 0), 4)):
        return None
    way = "more" if term > 0 else "less"
    sentence = f"Next to similar stories labelled here, the wording makes it {way} likely to be false."
    return Finding(term, sentence)


SIGNAL = SignalDefinition("local_content", "Similar stories", "wording", None, weigh)
