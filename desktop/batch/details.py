"""All that the side panel shows about one line of the table."""

from collections.abc import Sequence
from typing import NamedTuple

from desktop.batch.rows import Entry, Row
from desktop.batch.sharers import Spreader, TimedPost, posts, spreaders
from desktop.batch.store import Batch

SHOWN_SPREADERS = 8


class LineDetails(NamedTuple):
    line: Row
    entry: Entry  # of the row that speaks for the line
    rows: Sequence[Row] = ()  # a story's
    spreaders: Sequence[Spreader] = ()  # a story's
    posts: Sequence[TimedPost] = ()
    thumbnail: bytes | None = None


def details_of(batch: Batch, number: int) -> LineDetails | None:
    """None for a story that has just been taken apart."""
    with batch.held():
        if number >= 0:
            entry = batch.entry(number)
            return LineDetails(
                entry.row, entry, posts=posts(batch, [number]), thumbnail=batch.thumbnail(number)
            )
        if number not in batch.stories.members:
            return None
        line, numbers = batch.stories.line(number), batch.stories.members[number]
        rows = [batch.rows[member] for member in numbers]
        spread = spreading_rows(line, rows)
        top = spreaders(batch, spread, SHOWN_SPREADERS)
        return LineDetails(
            line, batch.entry(line.lead), rows, top, posts(batch, spread), batch.thumbnail(line.lead)
        )


def spreading_rows(line: Row, rows: Sequence[Row]) -> list[int]:
    """The rows whose sharers spread the story. To share a sound report on a hoax is not to spread it."""
    return [row.number for row in rows if line.status != "likely_false" or not row.may_be_sound]
