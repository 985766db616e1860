"""LibreOffice's .ods workbooks. The fast libraries drop their hyperlinks, so this reads the XML."""

import re
from collections.abc import Iterator
from typing import Any
from zipfile import ZipFile

from lxml import etree

from ml.inputs.tables.layout import MAX_COLUMNS, Row
from ml.inputs.tables.workbooks.sheet import MAX_ROWS, Sheet, cell_text

_OFFICE, _STYLE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("office", "style", "table", "text")
)
_HREF = "{http://www.w3.org/1999/xlink}href"
_LINK_FORMULA = re.compile(r'(?:\w+:)?=HYPERLINK\(\s*"([^"]+)"\s*[;)]', re.IGNORECASE)
_SPACING = {f"{_TEXT}s": " ", f"{_TEXT}tab": "\t", f"{_TEXT}line-break": "\n"}
_LONGEST_SPACE = 100


def sheets(archive: ZipFile) -> Iterator[Sheet]:
    hidden_styles = set()
    rows: list[Row] = []
    number = 1
    with archive.open("content.xml") as xml:
        tags = (f"{_STYLE}table-properties", f"{_TABLE}table-row", f"{_TABLE}table")
        nodes: Any = etree.iterparse(xml, tag=tags, resolve_entities=False)
        for _, node in nodes:
            if node.tag == f"{_TABLE}table-row":
                cells, repeats = _cells(node), int(node.get(f"{_TABLE}number-rows-repeated", 1))
                if cells:
                    rows += [(line, cells) for line in range(number, min(number + repeats, MAX_ROWS + 1))]
                number += repeats
                node.clear()
            elif node.tag == f"{_TABLE}table":
                hidden = node.get(f"{_TABLE}style-name") in hidden_styles
                yield Sheet(node.get(f"{_TABLE}name", ""), hidden, ((line, [*row]) for line, row in rows))
                rows, number = [], 1
            elif node.get(f"{_TABLE}display") == "false":
                hidden_styles.add(node.getparent().get(f"{_STYLE}name"))


def _cells(row: Any) -> list[str]:
    cells: list[str] = []
    for cell in row.iterchildren(f"{_TABLE}table-cell", f"{_TABLE}covered-table-cell"):
        repeats = min(int(cell.get(f"{_TABLE}number-columns-repeated", 1)), MAX_COLUMNS - len(cells))
        cells += [_cell(cell)] * repeats
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _cell(cell: Any) -> str:
    if cell.get(f"{_OFFICE}value-type") == "boolean":  # shown in the writer's language
        return cell.get(f"{_OFFICE}boolean-value", "").capitalize()  # type: ignore[no-any-return]
    paragraphs = list(cell.iterchildren(f"{_TEXT}p"))  # direct children only, to skip the cell's comment
    targets = [link.get(_HREF) for paragraph in paragraphs for link in paragraph.iter(f"{_TEXT}a")]
    if formula := _LINK_FORMULA.match(cell.get(f"{_TABLE}formula", "")):
        targets.append(formula[1])
    shown = "\n".join(map(_words, paragraphs)) or cell.get(f"{_OFFICE}value")
    return cell_text(shown, " ".join(dict.fromkeys(filter(None, targets))))


def _words(node: Any) -> str:
    if node.tag in _SPACING:
        return _SPACING[node.tag] * min(int(node.get(f"{_TEXT}c", 1)), _LONGEST_SPACE)
    return (node.text or "") + "".join(_words(child) + (child.tail or "") for child in node)
