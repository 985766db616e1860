"""Finding the header among the first rows of a sheet."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

from ml.tables.names import header_key, is_link

SAMPLE_ROWS = 50

Row = tuple[int, list[str]]  # line number and cells


class Linked(str):
    """A workbook cell that shows one thing and links to another."""

    target: str

    def __new__(cls, shown: str, target: str = "") -> "Linked":
        cell = super().__new__(cls, shown)
        cell.target = target
        return cell


class Layout(NamedTuple):
    header: int | None  # its place in the sample; None when the sheet starts with data
    start: int  # where the data starts
    known: int  # how many headers were recognised
    width: int
    regularity: float  # the share of data rows that are as wide as that


def filled(cells: Sequence[str]) -> int:
    return sum(map(bool, cells))


def find_layout(sample: Sequence[Row], known: Collection[str]) -> Layout:
    rows = [cells for _, cells in sample]
    if not rows:
        return Layout(None, 0, 0, 0, 0)
    with_links = [place for place, cells in enumerate(rows) if any(map(is_link, cells))]
    # One link may sit in a title row, as the sheet's source; a second means that the data has begun.
    above_data = [
        p for p in range(with_links[1] if len(with_links) > 1 else len(rows)) if p not in with_links
    ]
    hits = {place: sum(header_key(cell) in known for cell in rows[place]) for place in above_data}
    header = max(hits, key=lambda place: (hits[place], filled(rows[place]) > 1), default=None)
    if header is not None and hits[header]:
        return _layout(rows, header, header + 1, hits[header])
    usual = Counter(map(filled, rows)).most_common(1)[0][0]
    full = [place for place, cells in enumerate(rows) if filled(cells) >= usual]
    header = max((place for place in full if place < with_links[0]), default=None) if with_links else full[0]
    if header is not None:
        return _layout(rows, header, header + 1, 0)
    return _layout(rows, None, with_links[0], 0)


def _layout(rows: list[list[str]], header: int | None, start: int, known: int) -> Layout:
    widths = Counter(map(len, rows[start:]))
    width = len(rows[header]) if header is not None else widths.most_common(1)[0][0]
    return Layout(header, start, known, width, widths[width] / widths.total() if widths else 1)
