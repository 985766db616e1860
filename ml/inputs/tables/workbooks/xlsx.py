"""Excel's .xlsx workbooks."""

import re
import warnings
from collections.abc import Iterator
from itertools import islice
from typing import IO, Any
from zipfile import ZipFile

from lxml import etree
from openpyxl import load_workbook
from openpyxl.packaging.relationship import get_dependents, get_rels_path
from openpyxl.utils.cell import coordinate_to_tuple

from ml.inputs.tables.layout import MAX_COLUMNS, Row
from ml.inputs.tables.workbooks.sheet import MAX_ROWS, Sheet, cell_text, with_fragment

_LINK_FORMULA = re.compile(r'HYPERLINK\(\s*"([^"]+)"\s*[,;)]', re.IGNORECASE)
_RELATIONSHIP_ID = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}id"

warnings.filterwarnings("ignore", module="openpyxl")  # about styles and extensions, which are not read


def sheets(file: IO[bytes], archive: ZipFile) -> Iterator[Sheet]:
    for sheet in load_workbook(file, read_only=True, data_only=True, keep_links=False).worksheets:
        yield Sheet(sheet.title, sheet.sheet_state != "visible", _rows(sheet, archive))


def _rows(sheet: Any, archive: ZipFile) -> Iterator[Row]:
    links = _hyperlinks(archive, sheet._worksheet_path)
    sheet.reset_dimensions()  # many programs write a wrong size
    for number, values in enumerate(islice(sheet.iter_rows(values_only=True), MAX_ROWS), 1):
        cells = enumerate(values[:MAX_COLUMNS], 1)
        yield number, [cell_text(value, links.get((number, place))) for place, value in cells]


def _hyperlinks(archive: ZipFile, sheet_path: str) -> dict[tuple[int, int], str]:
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
                link = with_fragment(targets.get(node.get(_RELATIONSHIP_ID)), node.get("location"))
                links.setdefault(node.get("ref", "").partition(":")[0], link)
            elif node.tag.endswith("row"):
                node.clear()
                while node.getprevious() is not None:
                    del node.getparent()[0]
    return {coordinate_to_tuple(cell): link for cell, link in links.items() if cell and link}
