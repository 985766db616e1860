"""What the address settles alone: a satire site's stories are jokes, and a disguised one is not cleared."""

from ml.verdict.rules.base import Decision, Doubt
from ml.verdict.signals.base import ScoredArticle


def decide(article: ScoredArticle) -> Decision | Doubt | None:
    source, imitation = article.evidence.source, article.evidence.page_facts.imitation
    if source and source.grade == "satire":
        return Decision("satire", "site", "source")
    return Doubt("imitation") if imitation and imitation.disguised else None
