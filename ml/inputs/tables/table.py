"""A spreadsheet or delimited file as a header and a stream of rows."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, islice
from pathlib import Path

from ml.inputs.tables.delimited import StrayQuote, delimited_rows
from ml.inputs.tables.files import read_lines
from ml.inputs.tables.layout import MAX_COLUMNS, SAMPLE_ROWS, Row, find_layout
from ml.inputs.tables.links import HyperlinkedCell, links_in, mostly_links
from ml.inputs.tables.names import header_key, header_keys, header_words, listed
from ml.inputs.tables.workbooks import is_workbook, read_sheets
from ml.support.errors import InputError


@dataclass
class Table:
    """Rows are padded to the header's width. A longer row has more cells than the header names."""

    header: list[str]  # as written, made distinct; "column 1" and so on where the file names none
    rows: Iterable[Row]  # can be read once
    sample: list[list[str]] = field(default_factory=list)  # the first rows, to preview and to guess from
    name: str = "The table"
    above: list[list[str]] = field(default_factory=list)  # what was taken for titles and the header
    sheet: str | None = None  # in a workbook
    other_sheets: list[str] = field(default_factory=list)  # those with content that were passed over

    def column(self, header: str) -> list[str]:
        """That column's cells in the sample."""
        place = self.header.index(header)
        return [cells[place] for cells in self.sample]

    def fault(self, cells: list[str]) -> str | None:
        """Why a row's cells cannot be trusted to stand in their columns."""
        if isinstance(cells, StrayQuote):
            return "a quotation mark opens a cell and is not closed on that line. Remove it or close it."
        if len(cells) > len(self.header):
            counts = f"{len(cells)} cells for {len(self.header)} columns"
            return f"{counts}. Quote any cell that holds a comma or semicolon."
        return None

    def describe(self, roles: dict[str, str | None]) -> str:
        """Which sheet was read, and which column for each role."""
        place = f'the sheet "{self.sheet}" of {self.name}' if self.sheet else self.name
        columns = ", ".join(f"{role} from {listed([name])}" for role, name in roles.items() if name)
        others = f" Other sheets were not read: {listed(self.other_sheets)}." if self.other_sheets else ""
        return f"Read {place}: {columns}.{others}"


def read_table(
    path: Path | str,
    known_headers: Iterable[str],
    sheet: str | None = None,
    holds_data: Callable[[Table], bool] | None = None,
) -> Table:
    """The header is the row near the top with most of the known headers, in any case or spacing.

    Of a workbook, it reads the sheet that is named, or else the one visible sheet that `holds_data`.
    """
    path = Path(path)
    known = set(header_keys(known_headers))
    if not is_workbook(path):
        return table_from_lines(read_lines(path), known, path.name)
    filled = [(s, chain([first], s.rows)) for s in read_sheets(path) if (first := next(s.rows, None))]
    tables = {
        s.name: _to_table(rows, known, path.name, is_workbook=True)
        for s, rows in filled
        if (s.name == sheet if sheet else not s.hidden)
    }
    names = [s.name for s, _ in filled]
    if not tables:
        missing = f'has no sheet "{sheet}"; its sheets are {listed(names)}' if sheet else "is empty"
        raise InputError(f"{path.name} {missing}.")
    chosen = _the_sheet(tables, path.name, holds_data or (lambda table: _holds_data(table, known)))
    table = tables[chosen]
    table.sheet, table.other_sheets = chosen, [name for name in names if name != chosen]
    return table


def _the_sheet(tables: dict[str, Table], name: str, holds_data: Callable[[Table], bool]) -> str:
    """A cover sheet or notes are passed over, but a second table never is."""
    with_data = [sheet for sheet, table in tables.items() if holds_data(table)]
    if len(with_data) > 1:
        raise InputError(
            f"{name} has a table on several sheets ({listed(with_data)}). "
            "Save each as its own file, or name one with --sheet when you import labels."
        )
    return with_data[0] if with_data else max(tables, key=lambda sheet: len(tables[sheet].sample))


def _holds_data(table: Table, known: set[str]) -> bool:
    """It has links in most rows, or a known header. "Title" alone heads a cover sheet as often."""
    has_links = any(
        2 * sum(map(bool, map(links_in, table.column(n)))) > len(table.sample) for n in table.header
    )
    has_cover = any(header_key(cell) == "title" for cells in table.above for cell in cells[:1])
    names = len(known.intersection(header_keys(table.header)))
    return bool(table.sample) and (names > has_cover or (has_links and not has_cover))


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
    used = max((place for _, cells in data for place, cell in enumerate(cells, 1) if cell), default=0)
    # In text, a cell beyond the header is the sign of a stray delimiter. A workbook has no such thing.
    may_be_uneven = is_workbook or layout.header is None
    width = min(max(layout.width, used) if may_be_uneven else layout.width, MAX_COLUMNS)
    while width > used and not any(written[width - 1 : width]):
        width -= 1
    header = _distinct([*written, *[""] * width][:width])
    widest = None if may_be_uneven else min(layout.width, MAX_COLUMNS)
    # Joined files repeat the header.
    data = [_fitted(row, width, widest) for row in data if row[1] != written]
    table = Table(header, (), [cells for _, cells in data], name, [cells for _, cells in top[: layout.start]])
    table.rows = chain(data, (_fitted(row, width, widest) for row in rows if row[1] != written))
    return _with_hyperlinks(table) if is_workbook else table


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


def _with_hyperlinks(table: Table) -> Table:
    """A column of links gives where its cells lead. A column of linked words gets another for its links."""
    of_links, of_words = [], []
    for place, name in enumerate(table.header):
        cells = table.column(name)
        if {"url", "urls", "link", "links"} & {*header_words(name)} or mostly_links(cells):
            of_links.append(place)
        elif any(isinstance(cell, HyperlinkedCell) for cell in cells):
            of_words.append(place)
    table.header += [f"the links behind {table.header[place]}" for place in of_words]

    def revealed(cells: list[str]) -> list[str]:
        behind = [getattr(cells[place], "target", " ".join(links_in(cells[place]))) for place in of_words]
        shown = [getattr(cell, "target", cell) if at in of_links else cell for at, cell in enumerate(cells)]
        return shown + behind

    table.sample = [revealed(cells) for cells in table.sample]
    table.rows = ((number, revealed(cells)) for number, cells in table.rows)
    return table
