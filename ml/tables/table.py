"""A spreadsheet or delimited file as a header and a stream of rows."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, islice
from pathlib import Path

from ml.errors import InputError
from ml.tables.delimited import delimited_rows
from ml.tables.files import read_lines, reading
from ml.tables.layout import SAMPLE_ROWS, Linked, Row, find_layout
from ml.tables.names import LINK_HEADERS, header_key, header_keys, is_link, mostly_links


@dataclass
class Table:
    """Rows are padded to the header's width. A longer row has more cells than the header names."""

    header: list[str]  # as written, made distinct; "column 1" and so on where the file names none
    rows: Iterable[Row]  # can be read once
    sample: list[list[str]] = field(default_factory=list)  # the first rows, to preview and to guess from
    name: str = "The table"
    above: list[list[str]] = field(default_factory=list)  # what was taken for titles and the header

    def column(self, header: str) -> list[str]:
        """That column's cells in the sample."""
        place = self.header.index(header)
        return [cells[place] for cells in self.sample]


def read_table(path: Path | str, known_headers: Iterable[str]) -> Table:
    """The header is the row near the top with most of the known headers, in any case or spacing."""
    path = Path(path)
    known = set(header_keys(known_headers))
    with reading(path), path.open("rb") as file:
        signature = file.read(4)
    if signature == b"\xd0\xcf\x11\xe0":
        raise InputError(
            f"{path.name} is an old .xls workbook, or has a password. Save it as plain .xlsx or CSV."
        )
    if signature == b"PK\x03\x04":
        from ml.tables.workbook import workbook_rows  # openpyxl is slow to import

        return _to_table(workbook_rows(path, known), known, path.name, is_workbook=True)
    return table_from_lines(read_lines(path), known, path.name)


def table_from_lines(lines: Iterable[str], known_headers: Iterable[str], name: str) -> Table:
    known = set(header_keys(known_headers))
    return _to_table(delimited_rows(lines, known), known, name)


def _to_table(rows: Iterator[Row], known: set[str], name: str, is_workbook: bool = False) -> Table:
    top = list(islice(rows, SAMPLE_ROWS))
    if not top:
        raise InputError(f"{name} is empty.")
    layout = find_layout(top, known)
    data = top[layout.start :]
    written = top[layout.header][1] if layout.header is not None else []
    used = [max(place for place, cell in enumerate(cells, 1) if cell) for _, cells in data]
    # In text, a cell beyond the header is the sign of a stray delimiter. A workbook has no such thing.
    may_be_uneven = is_workbook or layout.header is None
    width = max([layout.width, *used]) if may_be_uneven else layout.width
    while width > max([0, *used]) and not any(written[width - 1 : width]):
        width -= 1
    header = _distinct([*written, *[""] * width][:width])
    widest = None if may_be_uneven else layout.width
    # Joined files repeat the header.
    data = [_fitted(row, width, widest) for row in data if row[1] != written]
    table = Table(header, (), [cells for _, cells in data], name, [cells for _, cells in top[: layout.start]])
    table.rows = chain(data, (_fitted(row, width, widest) for row in rows if row[1] != written))
    return _with_hidden_links(table)


def _distinct(names: list[str]) -> list[str]:
    counts: dict[str, int] = {}
    distinct = []
    for place, name in enumerate(names, 1):
        name = " ".join(name.split()) or f"column {place}"
        counts[name] = counts.get(name, 0) + 1
        distinct.append(name if counts[name] == 1 else f"{name} ({counts[name]})")
    return distinct


def _fitted(row: Row, width: int, widest: int | None) -> Row:
    cells = row[1]
    if widest is None or not any(cells[widest:]):
        del cells[width:]
    cells.extend([""] * (width - len(cells)))
    return row


def _with_hidden_links(table: Table) -> Table:
    """A link column gives where its cells lead; with none, linked headlines get a column for theirs."""
    link_keys = header_keys(LINK_HEADERS)
    columns = [table.column(name) for name in table.header]
    named = [place for place, name in enumerate(table.header) if header_key(name) in link_keys]
    linked = [place for place, cells in enumerate(columns) if any(isinstance(c, Linked) for c in cells)]
    if named:
        source = target = named[0]
    elif linked and not any(map(mostly_links, columns)):
        source, target = linked[0], len(table.header)
        table.header.append("link")
    else:
        return table

    def revealed(cells: list[str]) -> list[str]:
        cell = cells[source]
        if isinstance(cell, Linked):
            return [*cells[:target], cell.target, *cells[target + (source == target) :]]
        return (
            cells if source == target else [*cells[:target], cell if is_link(cell) else "", *cells[target:]]
        )

    table.sample = [revealed(cells) for cells in table.sample]
    table.rows = ((number, revealed(cells)) for number, cells in table.rows)
    return table
