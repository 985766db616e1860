"""What well-rated outlets report. It weighs nothing by itself: silence accuses nobody."""

from collections.abc import Sequence

from ml.schema.results import NewsReport
from ml.verdict.signals.base import Case, Finding, SignalDefinition


def weigh(case: Case) -> Finding | None:
    coverage = case.evidence.coverage
    if coverage.disputes:
        return Finding(0, f"A well-rated outlet disputes this: {_cited(coverage.disputes[0])}.")
    confirming = [report for report in coverage.reports if report.stance == "confirms"]
    if not confirming:
        return None
    cited = "; ".join(map(_cited, confirming[:2]))
    if not (coverage.is_whole_text and coverage.confirming_all):
        return Finding(0, f"Part of this is also reported: {cited}. That verifies nothing else in it.")
    if len(coverage.confirming_all) == 1:
        return Finding(0, f"One well-rated outlet reports the same: {cited}. No second one was found.")
    return Finding(0, f"Independent, well-rated outlets report the same: {cited}.")


def sites_of(reports: Sequence[NewsReport]) -> str:
    first, *others = (report.site for report in reports)
    if len(others) > 1:
        return f"{first}, {others[0]} and {len(others) - 1} more"
    return " and ".join([first, *others])


def _cited(report: NewsReport) -> str:
    when = f", {report.published:%Y-%m-%d}" if report.published else ""
    return f"“{report.title}” ({report.site}{when})"


SIGNAL = SignalDefinition("coverage", "News reports", "coverage", None, weigh)
