"""The one place that decides a verdict. Signals describe and weigh evidence; only these rules pick."""

from ml.verdict.rules import claim, copy, coverage, page, site, warning_signs
from ml.verdict.rules.base import Decision, Doubt, Rule, TermsByKind
from ml.verdict.signals.base import ScoredArticle

# The order of evidence, strongest first. The first decision stands, and warning signs come last.
ORDER: tuple[Rule, ...] = (page.decide, copy.decide, claim.decide, site.decide, coverage.decide)


def decide(article: ScoredArticle, terms: TermsByKind) -> tuple[Decision, list[Doubt]]:
    """The decision, and the doubts that stronger evidence raised on the way to it."""
    doubts: list[Doubt] = []
    for rule in ORDER:
        outcome = rule(article)
        if isinstance(outcome, Decision):
            return outcome, doubts
        if outcome:
            doubts.append(outcome)
    return warning_signs.decide(article, terms, doubts), doubts
