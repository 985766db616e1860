"""All that the detail shows about one line of the table."""

from collections.abc import Sequence
from typing import NamedTuple

from desktop.batch.rows import Entry, Row
from desktop.batch.sharers import Post, Spreader, posts, spreaders
from desktop.batch.store import Batch

SHOWN_SPREADERS = 8


class Dossier(NamedTuple):
    line: Row
    entry: Entry  # of the row that speaks for the line
    rows: Sequence[Row] = ()  # a story's
    spreaders: Sequence[Spreader] = ()  # a story's
    posts: Sequence[Post] = ()


def dossier(batch: Batch, number: int) -> Dossier | None:
    """None for a story that has just been taken apart."""
    with batch.held():
        if number >= 0:
            entry = batch.entry(number)
            return Dossier(entry.row, entry, posts=posts(batch, [number]))
        if number not in batch.stories.members:
            return None
        line, numbers = batch.stories.line(number), batch.stories.members[number]
        rows = [batch.rows[member] for member in numbers]
        spread = carriers(line, rows)
        top = spreaders(batch, spread, SHOWN_SPREADERS)
        return Dossier(line, batch.entry(line.lead), rows, top, posts(batch, spread))


def carriers(line: Row, rows: Sequence[Row]) -> list[int]:
    """The rows whose sharers spread the story. To share a sound report on a hoax is not to spread it."""

    def is_sound(row: Row) -> bool:
        return row.status != "likely_false" and (row.status == "no_warning" or row.well_rated)

    return [row.number for row in rows if line.status != "likely_false" or not is_sound(row)]
