"""Rows of one story, folded into one line."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from desktop.batch.attention import attention
from desktop.batch.row_list import RowList
from desktop.batch.rows import Row
from desktop.wording import STATUS_NAMES

_STATUS_RANKS = {status: rank for rank, status in enumerate(STATUS_NAMES)}


class Stories(NamedTuple):
    """By each story's number. It is replaced and never changed, so any thread may keep one."""

    lines: Mapping[int, tuple[Any, ...]]  # plain, as in a RowList
    members: Mapping[int, Sequence[int]]

    @classmethod
    def of(cls, rows: RowList) -> "Stories":
        members = defaultdict(list)
        for row in rows:
            if row.story is not None:
                members[row.story].append(row.number)
        return cls({}, dict(members)).refolded(rows, members)

    def line(self, number: int) -> Row:
        return Row._make(self.lines[number])

    def refolded(self, rows: RowList, numbers: Iterable[int]) -> "Stories":
        fresh = {number: tuple(fold(number, [rows[n] for n in self.members[number]])) for number in numbers}
        return Stories({**self.lines, **fresh}, self.members)


def regrouped(rows: RowList, names: Sequence[str | None]) -> Iterator[Row]:
    """The rows that change when each gets its group's name. A story is numbered after its first row."""
    members = defaultdict(list)
    for row, name in zip(rows, names, strict=False):  # rows may have been added meanwhile
        if name and not row.apart:
            members[name].append(row.number)
    places = {n: (name, -1 - those[0]) for name, those in members.items() if len(those) > 1 for n in those}
    for row in rows:
        name, story = places.get(row.number, (None, None))
        if (name, story) != (row.group_name, row.story):
            yield row._replace(group_name=name, story=story)


def _verdict(row: Row) -> tuple[str, bool]:
    return row.status, row.ground == "ruling"


def _severity(row: Row) -> tuple[float, ...]:
    """A story is green only if all its rows are. Among equals, one with stakes or sharers tells more."""
    verdict = (_STATUS_RANKS[row.status], row.tone == "good", row.ground != "ruling")
    return *verdict, not row.stake, not row.sharers, -(row.probability or 0)


def agreement(lead: Row, rows: Sequence[Row]) -> str:
    """The strength of a verdict that all rows share, or else how many do."""
    agreeing = sum(_verdict(row) == _verdict(lead) for row in rows)
    return lead.strength if agreeing == len(rows) else f"In {agreeing:,} of its {len(rows):,} rows"


def fold(number: int, rows: Sequence[Row]) -> Row:
    """The row with the gravest verdict speaks for all, and the line says how many agree with it."""
    lead = min(rows, key=_severity)
    checked = max(rows, key=lambda row: (bool(row.fact_ruling), bool(row.fact_check), row is lead))
    sites = {row.site for row in rows} - {""}
    reaches = [row.sharers if row.reach is None else row.reach for row in rows]
    return lead._replace(
        number=number,
        size=len(rows),
        strength=agreement(lead, rows),
        site=f"{len(sites):,} sites" if len(sites) > 1 else "".join(sites),
        sharers=sum(row.sharers for row in rows),
        not_credible=sum(row.not_credible for row in rows),
        fact_check=checked.fact_check,
        fact_note=checked.fact_note,
        fact_ruling=checked.fact_ruling,
        ruled=lead.ruled if all(row.ruled == lead.ruled for row in rows) else None,
        label=lead.label if all(row.label == lead.label for row in rows) else None,
        first_seen=min((row.first_seen for row in rows if row.first_seen is not None), default=None),
        reach=sum(reaches) if any(row.reach is not None for row in rows) else None,
        attention=attention(rows),
        shortlisted=any(row.shortlisted for row in rows),
        note=next((row.note for row in rows if row.note), ""),
        change=lead.change or next((row.change for row in rows if row.change), ""),
    )
