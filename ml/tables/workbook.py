"""Rows of an Excel workbook, with the links that hide behind its cells."""

import re
import warnings
from collections.abc import Collection, Iterator
from contextlib import closing
from datetime import datetime, time
from itertools import islice
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from lxml import etree
from openpyxl import load_workbook
from openpyxl.packaging.relationship import get_dependents, get_rels_path
from openpyxl.utils.cell import coordinate_to_tuple

from ml.errors import InputError
from ml.tables.layout import SAMPLE_ROWS, Linked, Row, find_layout
from ml.tables.names import is_link

MAX_UNPACKED_BYTES = 1_000_000_000
MAX_COLUMNS = 1_000
MAX_ROWS = 1_048_576  # Excel's own limit

_LINK_FORMULA = re.compile(r'HYPERLINK\(\s*"([^"]+)"\s*[,;)]', re.IGNORECASE)
_RELATIONSHIP_ID = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}id"

warnings.filterwarnings("ignore", module="openpyxl")  # about styles and extensions, which are not read


def workbook_rows(path: Path, known: Collection[str]) -> Iterator[Row]:
    try:
        with path.open("rb") as file, ZipFile(path) as archive:
            if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise InputError(f"{path.name} unpacks to more than 1 GB. Save it as CSV.")
            with closing(load_workbook(file, read_only=True, data_only=True, keep_links=False)) as book:
                sheet = _choose_sheet(book, path.name, known)
                yield from _rows(sheet, _hidden_links(archive, sheet._worksheet_path))
    except InputError:
        raise
    except Exception as error:  # a damaged archive surfaces as any of a dozen unrelated types
        raise InputError(
            f"{path.name} is damaged, or is not an Excel workbook. Save it again as .xlsx."
        ) from error


def _choose_sheet(book: Any, name: str, known: Collection[str]) -> Any:
    """The one sheet that holds the table; a cover sheet or notes beside it are passed over."""
    sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    samples = {sheet: list(islice(_rows(sheet, {}), SAMPLE_ROWS)) for sheet in sheets}
    used = [sheet for sheet in sheets if samples[sheet]]
    headed = [sheet for sheet in used if find_layout(samples[sheet], known).known]
    linked = [sheet for sheet in used if any(is_link(cell) for _, cells in samples[sheet] for cell in cells)]
    tables = headed or linked or used[:1] or sheets[:1]
    if len(tables) > 1:
        titles = ", ".join(f'"{sheet.title}"' for sheet in tables)
        raise InputError(f"{name} has a table on several sheets ({titles}). Save each as its own file.")
    return tables[0]


def _rows(sheet: Any, links: dict[tuple[int, int], str]) -> Iterator[Row]:
    sheet.reset_dimensions()  # many programs write a wrong size
    for number, values in enumerate(islice(sheet.iter_rows(values_only=True), MAX_ROWS), 1):
        cells = [_text(value) for value in values[:MAX_COLUMNS]]
        for place, cell in enumerate(cells if links else ()):
            if target := links.get((number, place + 1)):
                cells[place] = Linked(cell or target, target)
        if any(cells):
            yield number, cells


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    return "" if value is None else str(value).replace("_x000D_", "").strip()


def _hidden_links(archive: ZipFile, sheet_path: str) -> dict[tuple[int, int], str]:
    """By row and column. openpyxl reads hyperlinks only when it loads the whole workbook."""
    related = get_rels_path(sheet_path)  # type: ignore[no-untyped-call]
    targets = (
        {r.id: r.Target for r in get_dependents(archive, related)} if related in archive.NameToInfo else {}
    )
    links: dict[str, str | None] = {}
    with archive.open(sheet_path) as xml:
        nodes: Any = etree.iterparse(xml, tag=("{*}row", "{*}f", "{*}hyperlink"), resolve_entities=False)
        for _, node in nodes:
            if formula := _LINK_FORMULA.match(node.text or ""):
                links[node.getparent().get("r", "")] = formula[1]
            elif node.tag.endswith("hyperlink"):
                links[node.get("ref", "").partition(":")[0]] = targets.get(node.get(_RELATIONSHIP_ID))
            elif node.tag.endswith("row"):
                node.clear()
                while node.getprevious() is not None:
                    del node.getparent()[0]
    return {
        coordinate_to_tuple(cell): link for cell, link in links.items() if cell and link and is_link(link)
    }
