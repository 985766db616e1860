"""Excel's old .xls workbooks."""

from collections.abc import Iterator
from io import StringIO
from typing import Any

import xlrd

from ml.inputs.tables.layout import Row
from ml.inputs.tables.workbooks.sheet import Sheet, cell_text, with_fragment


def sheets(content: bytes) -> Iterator[Sheet]:
    # Unless given a log, xlrd prints its warnings among the results.
    book = xlrd.open_workbook(file_contents=content, logfile=StringIO(), ragged_rows=True)
    for sheet in book.sheets():
        yield Sheet(sheet.name, bool(sheet.visibility), _rows(sheet, book.datemode))


def _rows(sheet: Any, date_mode: int) -> Iterator[Row]:
    links = {
        (link.frowx, link.fcolx): with_fragment(link.url_or_path, link.textmark)
        for link in sheet.hyperlink_list
        if link.type == "url"
    }
    for row, cells in enumerate(sheet.get_rows()):
        values = enumerate(_value(cell, date_mode) for cell in cells)
        yield row + 1, [cell_text(value, links.get((row, place))) for place, value in values]


def _value(cell: Any, date_mode: int) -> object:
    if cell.ctype == xlrd.XL_CELL_DATE:
        return xlrd.xldate_as_datetime(cell.value, date_mode)
    if cell.ctype == xlrd.XL_CELL_ERROR:
        return xlrd.error_text_from_code[cell.value]
    return bool(cell.value) if cell.ctype == xlrd.XL_CELL_BOOLEAN else cell.value
