"""What well-rated outlets report. It can clear a message or withhold a clearance, and never flags."""

from collections.abc import Sequence

from ml.claims.evidence import ClaimMatch
from ml.claims.factchecks.dates import possible_days
from ml.schema.results import NewsReport, Result
from ml.verdict.evidence import Evidence
from ml.verdict.rules.base import Decision, Doubt
from ml.verdict.signals.base import Case
from ml.verdict.signals.coverage import sites_of

ENOUGH_OUTLETS = 2


def decide(case: Case) -> Decision | Doubt | None:
    evidence, coverage = case.evidence, case.evidence.coverage
    if coverage.disputes:
        return Doubt("coverage", f"Disputed by {sites_of(coverage.disputes)}")
    confirming = coverage.confirming_all
    if coverage.is_whole_text and len(confirming) >= ENOUGH_OUTLETS and not _is_contested(evidence):
        return Decision("no_warning", "coverage", "coverage", f"Also reported by {sites_of(confirming)}")
    return None


def outranks(evidence: Evidence, match: ClaimMatch) -> bool:
    """An old hoax has come true: independent outlets reported the same passage after it was checked."""
    coverage, checked = evidence.coverage, possible_days(match.check.date)
    if coverage.disputes or not checked or match.check.ruling == "true":
        return False
    confirming: Sequence[NewsReport] = max(
        coverage.confirming.get(match.passage, ()),
        coverage.confirming_all if coverage.is_whole_text else (),
        key=len,
    )
    later = [report for report in confirming if report.published and report.published.date() > checked[-1]]
    return len(later) >= ENOUGH_OUTLETS


def is_unverified(result: Result, evidence: Evidence) -> bool:
    """Nobody has ruled on it, no outlet confirms its main claim, and nothing else vouches for it."""
    coverage = evidence.coverage
    if (
        result.ground == "ruling"
        or result.tone in ("good", "satire")
        or evidence.first_check("repeats_claim")
    ):
        return False
    if evidence.source and evidence.source.grade == "high":
        return False
    main = coverage.claims if evidence.claims.is_message else coverage.claims[:1]
    return not (main and all(coverage.confirming.get(claim) for claim in main))


def _is_contested(evidence: Evidence) -> bool:
    """People have ruled against this claim or this text, and the reports are not known to be later."""
    against = (
        m for m in evidence.claims.matches if m.stance in ("repeats", "asks") and m.check.ruling != "true"
    )
    if any(match.is_trusted and not outranks(evidence, match) for match in against):
        return True
    is_low_rated = evidence.source is not None and evidence.source.grade == "low"
    return bool(
        is_low_rated
        or evidence.page_facts.imitation
        or (evidence.original and evidence.original.label != "real")
    )
