"""Whether a report confirms a claim in its own voice, disputes it, or only mentions it."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Literal

from ml.claims.coverage.details import adds_a_detail, names_another_subject
from ml.claims.coverage.reports import Report
from ml.claims.coverage.voice import is_own_voice
from ml.claims.models.runtime import Models
from ml.claims.overlap import Wording
from ml.claims.passages import joined, one_line
from ml.claims.stances import Reading, read_stances

# The last four are all shown as "mentions". "suggests" clears nothing, but is reason enough not to accuse.
ReportStance = Literal["confirms", "disputes", "suggests", "hedges", "tells a part", "mentions"]
Stances = dict[Report, ReportStance | None]

# Probabilities. While other outlets hedge or deny a claim, a flat headline is often only careless.
_CONFIRMS, _CONFIRMS_THE_DOUBTED, _SUGGESTS = 0.95, 0.97, 0.4
_DISPUTES, _LIKELY = 0.85, 0.5


def read_reports(models: Models, pairs: Sequence[tuple[Report, str]]) -> list[ReportStance | None]:
    """For each report and claim. None where the report is about something else."""
    readings = read_stances(models, [(one_line(report.title), claim) for report, claim in pairs])
    # A summary may add what its headline lacks, or take it back. It never outweighs a hedge or a denial.
    undecided = {
        row: (joined([one_line(report.title), one_line(report.summary)]), claim)
        for row, ((report, claim), reading) in enumerate(zip(pairs, readings, strict=True))
        if report.summary and reading.asserts + reading.partial >= _LIKELY
    }
    for row, reading in zip(undecided, read_stances(models, [*undecided.values()]), strict=True):
        readings[row] = reading
    doubted = {claim for (_, claim), reading in zip(pairs, readings, strict=True) if _doubt(reading)}
    by_claim: dict[str, Stances] = defaultdict(dict)
    for (report, claim), reading in zip(pairs, readings, strict=True):
        by_claim[claim][report] = _doubt(reading) or _support(report, claim, reading, claim in doubted)
    for claim, stances in by_claim.items():
        stances.update(_weakened_by_details(models, claim, stances))
    return [by_claim[claim][report] for report, claim in pairs]


def _weakened_by_details(models: Models, claim: str, stances: Stances) -> Stances:
    """Nothing confirms a claim that adds a detail, and no report disputes one about someone else."""
    weakened: Stances = {}
    if confirming := [report for report, stance in stances.items() if stance == "confirms"]:
        alike = [r for r, stance in stances.items() if stance in ("confirms", "suggests", "tells a part")]
        if adds_a_detail(models, claim, alike):
            weakened |= dict.fromkeys(confirming, "suggests")
    for report, stance in stances.items():
        if stance == "disputes" and names_another_subject(models, claim, report):
            weakened[report] = "hedges"
    return weakened


def _doubt(reading: Reading) -> ReportStance | None:
    if reading.denies >= _DISPUTES:
        return "disputes"
    return "hedges" if reading.relays + reading.asks + reading.discusses >= _LIKELY else None


def _support(report: Report, claim: str, reading: Reading, is_doubted: bool) -> ReportStance | None:
    if reading.stance == "unrelated":
        return None
    if not report.is_reporting:
        return "mentions"
    is_sure = reading.asserts >= (_CONFIRMS_THE_DOUBTED if is_doubted else _CONFIRMS)
    if is_sure and is_own_voice(one_line(report.title), claim):
        said = Wording(f"{report.summary} {report.title}")
        return "suggests" if said.uses_a_percentage_otherwise_than(Wording(claim)) else "confirms"
    if reading.asserts >= _SUGGESTS:
        return "suggests"
    return "tells a part" if reading.asserts + reading.partial >= _LIKELY else "mentions"
