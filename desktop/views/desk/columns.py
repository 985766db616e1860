"""How cases and rulings look in a table."""

from desktop.views.cells import Column
from desktop.wording import ago, amount, one_line
from ml.schema.desk import CaseSummary, DeskRuling
from ml.schema.display import STAKE_NAMES, counted

_STATUS_COLOURS = {"open": "accent", "in_progress": "caution"}

CASES: list[Column[CaseSummary]] = [
    Column(
        "Status",
        lambda case: case.status_name,
        14,
        below=lambda case: one_line(case.assignee or ""),
        pill=lambda case: _STATUS_COLOURS.get(case.status, "neutral"),
    ),
    Column(
        "Case",
        lambda case: one_line(case.title),
        22,
        grows=1,
        below=lambda case: f"{counted(case.arrival_count, 'arrival')} · opened {ago(case.opened_at)}",
    ),
    Column("At stake", lambda case: STAKE_NAMES.get(case.stake or "", ""), 11),
    Column("Asked", lambda case: amount(case.asked or None), 6),
    Column("Reach", lambda case: amount(case.reach or None), 8),
]
RULINGS: list[Column[DeskRuling]] = [
    Column("Rating", lambda r: r.rating_name, 12, pill=lambda r: r.tone, solid=lambda _: True),
    Column("Claim", lambda r: one_line(r.claim), 22, grows=1, below=lambda r: f"{r.by} · {ago(r.at)}"),
]
