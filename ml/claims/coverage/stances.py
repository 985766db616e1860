"""Whether a report confirms a claim in its own voice, disputes it, or only mentions it."""

from collections.abc import Sequence
from typing import Literal

from ml.claims.coverage.reports import Report
from ml.claims.models.runtime import Models
from ml.claims.stances import read_stances

ReportStance = Literal["confirms", "disputes", "mentions"]

_SURE = 0.9


def report_stances(models: Models | None, pairs: Sequence[tuple[Report, str]]) -> list[ReportStance]:
    if models is None:
        return ["mentions"] * len(pairs)
    readings = read_stances(models, [(f"{report.title}. {report.summary}", claim) for report, claim in pairs])
    return [
        "confirms" if r.repeats > _SURE else "disputes" if r.denies > _SURE else "mentions" for r in readings
    ]
