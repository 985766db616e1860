"""Sending rows to the server's desk. The batch's notes and columns stay in the batch."""

from collections.abc import Sequence
from typing import NamedTuple

from desktop.batch.rows import Entry, field
from desktop.batch.store import Batch
from desktop.remote.desk import Desk
from ml.inputs.urls import valid_url
from ml.schema.desk import MAX_ARRIVAL_CHARS, NewRow, claim_to_rule_on
from ml.schema.inputs import MAX_TITLE_CHARS, MAX_URL_CHARS

_ROWS_A_CALL = 50  # so that a call of long texts stays under the server's limit
_MAX_REACH = 2**31 - 1


class Sent(NamedTuple):
    rows: int
    cases: int
    empty: int  # rows with neither a link nor words


def send_to_desk(batch: Batch, numbers: Sequence[int], desk: Desk) -> Sent:
    cases: list[int] = []
    for start in range(0, len(numbers), _ROWS_A_CALL):
        rows = map(_desk_row, batch.entries(numbers[start : start + _ROWS_A_CALL]))
        if filled := [row for row in rows if row.url or row.title or row.text]:
            cases += desk.send_rows(filled)
    return Sent(len(cases), len(set(cases)), len(numbers) - len(cases))


def false_claim(batch: Batch, numbers: Sequence[int]) -> str | None:
    """The first short message among these rows that is labelled false."""
    rows = (_desk_row(entry) for entry in batch.entries(numbers) if entry.row.label == "fake")
    return next(filter(None, (claim_to_rule_on(row.url, row.title, row.text) for row in rows)), None)


def _desk_row(entry: Entry) -> NewRow:
    row, title = entry.row, (entry.result and entry.result.title) or field(entry.article, "title")
    return NewRow(
        url=valid_url(row.url) if len(row.url) <= MAX_URL_CHARS else None,
        title=title[:MAX_TITLE_CHARS].strip() or None,
        text=entry.text[:MAX_ARRIVAL_CHARS].strip() or None,
        origin=row.origin,
        reach=min(max(int(row.reach or row.sharers), 0), _MAX_REACH),
    )
