"""Rows of comma-, semicolon- or tab-separated text.

The delimiter is chosen here, since dialect sniffers cut a lone column of links or sentences at its commas.
"""

import csv
import re
from collections import Counter, deque
from collections.abc import Collection, Iterable, Iterator
from itertools import chain, islice

from ml.inputs.tables.files import MAX_LINE_CHARS
from ml.inputs.tables.layout import MAX_COLUMNS, SAMPLE_ROWS, Row, find_layout
from ml.inputs.tables.names import INVISIBLE, is_link

_DELIMITERS = "\t,;|"
_NO_DELIMITER = "\x1f"  # one column: the commas in a link or a sentence are its own
_SAMPLE_CHARS = 1_000_000
_LINK_END = re.compile(r"\.(?:html?|php|aspx?)$|[/?&]\w*=|/$")
_AFTER_PUNCTUATION = re.compile(r"[ \xa0”’']|\d{3}[ .]")  # what follows a comma in a sentence, or in 1,000
_EXCEL_HINT = re.compile(r'"?sep=([\t,;|])"?\s*', re.IGNORECASE)

csv.field_size_limit(MAX_LINE_CHARS)


class StrayQuote(list[str]):
    """The cells of a line whose quotation mark never closes."""


def delimited_rows(lines: Iterable[str], known: Collection[str]) -> Iterator[Row]:
    lines = iter(lines)
    head, size = [], 0
    for line in lines:
        head.append(line)
        size += len(line)
        if size > _SAMPLE_CHARS:
            break
    if head and (hint := _EXCEL_HINT.fullmatch(head[0])):
        return _records(chain(["\n"], head[1:], lines), hint[1])
    delimiter = max((_NO_DELIMITER, *_DELIMITERS), key=lambda candidate: _fit(head, candidate, known))
    rows = _records(chain(head, lines), delimiter)
    if delimiter == "," and find_layout(_sample(head, delimiter), known).header is None:
        return ((number, [",".join(cells)] if _is_split_link(cells) else cells) for number, cells in rows)
    return rows


def _sample(head: list[str], delimiter: str) -> list[Row]:
    return list(islice(_records(head, delimiter), SAMPLE_ROWS))


def _fit(head: list[str], delimiter: str, known: Collection[str]) -> tuple[int, float]:
    """Recognised headers decide; without them, rows of equal width do, or notes beside links."""
    sample = _sample(head, delimiter)
    layout = find_layout(sample, known)
    header = sample[layout.header][1] if layout.header is not None else []
    if len(header) == 1 and not set(header[0]).isdisjoint(_DELIMITERS):  # "Links,," is no column's name
        layout = layout._replace(known=0)
    if delimiter == _NO_DELIMITER:
        return layout.known, 0.75
    word_is_enough = layout.width > 1 or not layout.known  # in a one-column table it is part of the link
    noted = 0.8 * any(
        _is_noted_link(cells, word_is_enough) and (layout.width > 1 or is_link(cells[0]))
        for _, cells in sample
    )
    if layout.width < 2 or all(_is_split_link(cells) for _, cells in sample):
        return layout.known, noted
    return layout.known, max(layout.regularity, noted) + (delimiter == "\t")


def _is_noted_link(cells: list[str], word_is_enough: bool) -> bool:
    """Words beside a whole link. A number, or the end of ?tags=a,b, may be part of it."""
    link = next((cell for cell in cells if "/" in cell and is_link(cell)), None)
    if link is None or _is_split_link(cells):
        return False
    return any(" " in cell or (word_is_enough and cell.isalpha() and "?" not in link) for cell in cells)


def _is_split_link(cells: list[str]) -> bool:
    """As in example.com/0,7340,L-1,00.html, whose last piece is no value of its own."""
    return is_link(",".join(cells)) and _LINK_END.search(cells[-1]) is not None and "//" not in cells[-1]


def _records(lines: Iterable[str], delimiter: str) -> Iterator[Row]:
    """A line with a stray quotation mark is marked, so that it does not swallow the lines after it."""
    source = iter(lines)
    taken: list[str] = []
    given_back: deque[str] = deque()

    def feed() -> Iterator[str]:
        while (line := given_back.popleft() if given_back else next(source, None)) is not None:
            taken.append(line)
            yield line

    number, width = 1, 0
    while True:
        try:
            cells = _stripped(
                next(csv.reader(feed(), delimiter=delimiter, skipinitialspace=True, strict=True))
            )
            if len(taken) > 1 and _are_rows(taken, delimiter, width or len(cells)):
                raise csv.Error("A second stray quotation mark closed the first.")
            width = len(cells) if any(cells) else width
        except StopIteration:
            return
        except csv.Error:
            given_back.extendleft(reversed(taken[1:]))
            del taken[1:]
            cells = _stripped(taken[0].split(delimiter))
            # Tab-separated text is often written with no quoting at all.
            if delimiter in ",;" and any(cell.count('"') % 2 for cell in cells):
                cells = StrayQuote(cells)
        if any(cells) and not cells[0].startswith("```"):  # a chat's code fence
            yield number, cells
        number += len(taken)
        taken.clear()


def _are_rows(lines: list[str], delimiter: str, width: int) -> bool:
    """Whether the lines of one quoted cell are shaped like the table's rows, and not like prose."""
    rows = [line.replace('"', "").split(delimiter) for line in lines if line.strip()]
    if width < 2 or len(rows) < 2 or min(len(rows[0]), max(map(len, rows[1:]))) < width:
        return False
    links = Counter(
        place for cells in rows for place, cell in enumerate(cells) if "://" in cell and is_link(cell)
    )
    cut = sum(len(cells) == width and not any(map(_AFTER_PUNCTUATION.match, cells[1:])) for cells in rows)
    if links and width == 2:  # one comma a line is weak evidence, and links are better
        cut = 0
    return max([cut, *links.values()]) > 0.7 * len(rows)


def _stripped(cells: list[str]) -> list[str]:
    """Cells past the limit count as one, which marks the row as too wide if it holds anything."""
    kept = cells if len(cells) <= MAX_COLUMNS else [*cells[:MAX_COLUMNS], "".join(cells[MAX_COLUMNS:])]
    return [cell.strip().strip(INVISIBLE) for cell in kept]
