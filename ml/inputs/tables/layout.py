"""Finding the header among the first rows of a sheet."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

from ml.inputs.tables.links import HyperlinkedCell, starts_with_link
from ml.inputs.tables.names import header_key

SAMPLE_ROWS = 50
MAX_COLUMNS = 1_000
_NO_HEADER = re.compile(r"\w{3,6}:/|www\.|\d+$")  # a mistyped link, or a row's number

Row = tuple[int, list[str]]  # line number and cells


class Layout(NamedTuple):
    header: int | None  # its place in the sample; None when the sheet starts with data
    start: int  # where the data starts
    known: int  # how many headers were recognised
    width: int
    regularity: float  # the share of data rows that are as wide as that


def filled(cells: Sequence[str]) -> int:
    return sum(map(bool, cells))


def _link_places(cells: Sequence[str], known: Collection[str]) -> set[int]:
    return {
        place
        for place, cell in enumerate(cells)
        if starts_with_link(cell) or (isinstance(cell, HyperlinkedCell) and header_key(cell) not in known)
    }


def find_layout(sample: Sequence[Row], known: Collection[str]) -> Layout:
    rows = [cells for _, cells in sample]
    if not rows:
        return Layout(None, 0, 0, 0, 0)
    with_links = [place for place, cells in enumerate(rows) if _link_places(cells, known)]
    usual = Counter(map(filled, rows)).most_common(1)[0][0]
    full = [place for place, cells in enumerate(rows) if filled(cells) >= usual]
    if known_header := _known_header(rows, with_links, full[0], known):
        header, hits = known_header
        return _layout(rows, header, header + 1, hits)
    if not with_links:
        return _layout(rows, full[0], full[0] + 1, 0)
    start = with_links[0]
    while start and any(map(_NO_HEADER.match, rows[start - 1])):
        start -= 1
    # In one column, titles are as full as the header. In several, a later full row is data without a link.
    above = (max if usual == 1 else min)((place for place in full if place < start), default=None)
    return _layout(rows, None, start, 0) if above is None else _layout(rows, above, above + 1, 0)


def _known_header(
    rows: list[list[str]], with_links: list[int], first_full: int, known: Collection[str]
) -> tuple[int, int] | None:
    """The header's row, and how many of its names are known.

    A title ("Links") or a value ("article") can look like one too."""
    # One link may sit in a title row, as the sheet's source; a second means that the data has begun.
    end = with_links[1] if len(with_links) > 1 else len(rows)
    link_columns = _link_places(rows[with_links[-1]], known) if with_links else set()
    uses = Counter(entry for cells in set(map(tuple, rows)) for entry in enumerate(cells))
    ranks = {}
    for place in (p for p in range(end) if p not in with_links):
        cells = rows[place]
        named = {
            column
            for column, cell in enumerate(cells)
            if header_key(cell) in known
            and (uses[column, cell] == 1 or place <= first_full or column in link_columns)
        }
        names_links = bool(named & link_columns)
        is_title = filled(cells) == 1 and with_links and place < first_full < with_links[0]
        if named and (names_links or not is_title):
            ranks[place] = (len(named), names_links, filled(cells) > 1)
    header = max(ranks, key=ranks.__getitem__, default=None)
    return None if header is None else (header, ranks[header][0])


def _layout(rows: list[list[str]], header: int | None, start: int, known: int) -> Layout:
    widths = Counter(map(len, rows[start:]))
    width = len(rows[header]) if header is not None else widths.most_common(1)[0][0]
    return Layout(header, start, known, width, widths[width] / widths.total() if widths else 1)
