"""What well-rated outlets report. It weighs nothing by itself: silence accuses nobody."""

from collections.abc import Sequence

from ml.schema.results import NewsReport
from ml.verdict.signals.base import Finding, ScoredArticle, SignalDefinition


def weigh(article: ScoredArticle) -> Finding | None:
    coverage = article.evidence.coverage
    if coverage.disputes:
        return Finding(0, f"A well-rated outlet disputes this: {_cited(coverage.disputes[:1])}.")
    matches = (match for match in article.evidence.claims.matches if match.stance in ("repeats", "asks"))
    later = max(map(coverage.since_check, matches), key=len, default=[])
    if len(later) > 1:
        return Finding(0, f"Since it was fact-checked, well-rated outlets have reported: {_cited(later)}.")
    confirming = [report for report in coverage.reports if report.stance == "confirms"]
    if not confirming:
        return None
    if not (coverage.is_whole_text and coverage.confirming_all):
        return Finding(
            0, f"Part of this is also reported: {_cited(confirming)}. That verifies nothing else in it."
        )
    if len(coverage.confirming_all) == 1:
        return Finding(
            0, f"One well-rated outlet reports the same: {_cited(confirming[:1])}. No second one was found."
        )
    if coverage.is_still_rumour:
        return Finding(
            0, f"Several outlets report this only as a claim, though some state it: {_cited(confirming)}."
        )
    return Finding(0, f"Independent, well-rated outlets report the same: {_cited(confirming)}.")


def sites_of(reports: Sequence[NewsReport]) -> str:
    first, *others = (report.site for report in reports)
    if len(others) > 1:
        return f"{first}, {others[0]} and {len(others) - 1} more"
    return " and ".join([first, *others])


def _cited(reports: Sequence[NewsReport]) -> str:
    return " and ".join(
        f"“{report.title}” ({report.site}, {report.published:%Y-%m-%d})" for report in reports[:2]
    )


SIGNAL = SignalDefinition("coverage", "News reports", "coverage", None, weigh)
