"""How the first posts followed one another, by the retrained model."""

from ml.verdict.signals.base import Finding, ScoredArticle, SignalDefinition


def weigh(article: ScoredArticle) -> Finding | None:
    if not (term := round(article.fitted.get("social", 0), 4)):
        return None
    read = ["order", "timing"]
    if any(post.text for post in article.evidence.window):
        read.append("text")
    if any(post.profile for post in article.evidence.window):
        read.append("profiles")
    aspects = f"{', '.join(read[:-1])} and {read[-1]}"
    way = "more" if term > 0 else "less"
    sentence = (
        f"Next to the labelled stories that people shared, its wording and the {aspects} of its first posts"
        f" make it {way} likely to be false than the text model found."
    )
    return Finding(term, sentence)


SIGNAL = SignalDefinition("social", "Early spread", "spread", "window", weigh)
