"""Whether a report confirms a claim in its own voice, disputes it, or only mentions it."""

from collections.abc import Sequence
from typing import Literal

from ml.claims.coverage.reports import Report
from ml.claims.models.runtime import Models
from ml.claims.passages import joined, one_line
from ml.claims.stances import Reading, read_stances

# The last three are all shown as "mentions". "suggests" clears nothing, but is reason enough not to accuse.
ReportStance = Literal["confirms", "disputes", "suggests", "hedges", "mentions"]

_CONFIRMS, _SUGGESTS, _DISPUTES, _HEDGES = 0.97, 0.4, 0.85, 0.5  # probabilities
_WORTH_READING_ON = 0.5


def read_reports(models: Models, pairs: Sequence[tuple[Report, str]]) -> list[ReportStance | None]:
    """For each report and claim. None where the report is about something else."""
    readings = read_stances(models, [(one_line(report.title), claim) for report, claim in pairs])
    # A summary may add what its headline lacks, or take it back. It never outweighs a hedge or a denial.
    undecided = {
        row: (joined([one_line(report.title), one_line(report.summary)]), claim)
        for row, ((report, claim), reading) in enumerate(zip(pairs, readings, strict=True))
        if report.summary and reading.asserts + reading.partial >= _WORTH_READING_ON
    }
    for row, reading in zip(undecided, read_stances(models, [*undecided.values()]), strict=True):
        readings[row] = reading
    return [_stance(report, reading) for (report, _), reading in zip(pairs, readings, strict=True)]


def _stance(report: Report, reading: Reading) -> ReportStance | None:
    if reading.denies >= _DISPUTES:
        return "disputes"
    if reading.relays + reading.asks + reading.discusses >= _HEDGES:
        return "hedges"
    if report.is_reporting and reading.asserts >= _SUGGESTS:
        return "confirms" if reading.asserts >= _CONFIRMS else "suggests"
    return None if reading.stance == "unrelated" else "mentions"
