"""The queue's order: a line's risk and stakes, times its reach, lowered once someone has ruled on it."""

from collections.abc import Sequence

from desktop.batch.rows import Row

# A row that is not sure needs about a hundred times the reach of a flagged one to pass it.
_FLAGGED, _RULED_FALSE, _UNSURE, _UNREAD = 10_000, 300, 100, 2
_AT_STAKE = 125  # added, which puts an unverified claim about health above any other unflagged row
# Below 1, reach does not count: no audience lifts a settled row over an open one.
_LABELLED_HERE, _CLEARED = 0.5, 0.1


def attention(rows: Sequence[Row]) -> float:
    """Of one row, or of a story's rows together."""
    weight = max(map(_weight, rows))
    if any(row.ground == "ruling" and row.status == "likely_false" for row in rows):
        weight = min(weight, _RULED_FALSE)
    return weight if weight < 1 else weight * sum(max(row.reach or row.sharers, 1) for row in rows)


def _weight(row: Row) -> float:
    return _LABELLED_HERE if row.label else _weight_of_verdict(row) + (_AT_STAKE if row.stake else 0)


def _weight_of_verdict(row: Row) -> float:
    risk = row.probability or 0
    if row.status == "likely_false":
        return _RULED_FALSE if row.ground == "ruling" else _FLAGGED * max(risk, 0.5)
    if row.status == "unclear":
        return _UNSURE * (0.2 + risk)
    return _UNREAD if row.status in ("not_checked", "failed") else _CLEARED * risk
