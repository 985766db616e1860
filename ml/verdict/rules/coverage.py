"""What well-rated outlets report. It can clear a message or withhold a clearance, and never flags."""

from ml.claims.evidence import ClaimMatch
from ml.schema.results import Result
from ml.verdict.evidence import Evidence
from ml.verdict.rules.base import Decision, Doubt
from ml.verdict.signals.base import ScoredArticle
from ml.verdict.signals.coverage import sites_of

ENOUGH_OUTLETS = 2


def decide(article: ScoredArticle) -> Decision | Doubt | None:
    evidence, coverage = article.evidence, article.evidence.coverage
    if is_itself_a_report(evidence):
        return None
    if coverage.disputes:
        return Doubt("coverage", f"Disputed by {sites_of(coverage.disputes)}")
    confirming = coverage.confirming_all
    is_confirmed = coverage.is_whole_text and len(confirming) >= ENOUGH_OUTLETS
    if is_confirmed and coverage.is_still_rumour:
        return Doubt("coverage")
    if is_confirmed and not _is_contested(evidence):
        return Decision("no_warning", "coverage", "coverage", f"Also reported by {sites_of(confirming)}")
    outranked = [match for match in _checks_against(evidence) if outranks(evidence, match)]
    if any(evidence.claims.is_message or not _has_come_true(evidence, match) for match in outranked):
        return Doubt("coverage")
    return None


def is_itself_a_report(evidence: Evidence) -> bool:
    """A well-rated outlet's article: one such outlet does not overrule another."""
    return evidence.is_well_rated and not evidence.claims.is_message


def outranks(evidence: Evidence, match: ClaimMatch) -> bool:
    """An old hoax seems to have come true, so its check accuses nobody. Clearing the text takes more."""
    if evidence.coverage.disputes or is_itself_a_report(evidence) or match.check.ruling == "true":
        return False
    return len(evidence.coverage.since_check(match)) >= ENOUGH_OUTLETS


def is_unverified(result: Result, evidence: Evidence) -> bool:
    """Nobody has ruled on it, no outlet confirms its main claim, and nothing else vouches for it."""
    coverage = evidence.coverage
    if (
        result.ground == "ruling"
        or result.tone in ("good", "satire")
        or evidence.first_check("repeats_claim")
    ):
        return False
    if evidence.is_well_rated:
        return False
    main = coverage.claims if evidence.claims.is_message else coverage.claims[:1]
    return not (main and all(coverage.confirming.get(claim) for claim in main))


def _checks_against(evidence: Evidence) -> list[ClaimMatch]:
    put_forward = (match for match in evidence.claims.matches if match.stance in ("repeats", "asks"))
    return [match for match in put_forward if match.is_trusted and match.check.ruling != "true"]


def _has_come_true(evidence: Evidence, match: ClaimMatch) -> bool:
    return len(evidence.coverage.since_check(match, only_confirming=True)) >= ENOUGH_OUTLETS


def _is_contested(evidence: Evidence) -> bool:
    """People have ruled against this claim, this text or its site, and the reports do not undo that."""
    if not all(_has_come_true(evidence, match) for match in _checks_against(evidence)):
        return True
    is_copy = evidence.original is not None and evidence.original.label != "real"
    return evidence.is_low_rated or is_copy or bool(evidence.page_facts.imitation)
