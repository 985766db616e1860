"""Workbooks in each format, from sheets of rows. A cell may be a pair: its words and its hyperlink."""

import io
from xml.sax.saxutils import escape, quoteattr
from zipfile import ZipFile

import xlwt
from openpyxl import Workbook
from openpyxl.worksheet.hyperlink import Hyperlink


def _cells(rows):
    for row, cells in enumerate(rows):
        for column, cell in enumerate(cells):
            yield row, column, *(cell if isinstance(cell, tuple) else (cell, None))


def xlsx(path, sheets):
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row, column, value, link in _cells(rows):
            cell = sheet.cell(row + 1, column + 1, value)
            if link:
                address, _, fragment = link.partition("#")
                cell.hyperlink = Hyperlink(cell.coordinate, target=address, location=fragment or None)
    book.save(path)
    return path


def xls(path, sheets):
    """xlwt writes no hyperlinks."""
    book = xlwt.Workbook()
    for name, rows in sheets.items():
        sheet = book.add_sheet(name)
        for row, column, value, _ in _cells(rows):
            sheet.write(row, column, value)
    book.save(content := io.BytesIO())
    path.write_bytes(content.getvalue())
    return path


def _ods_cell(cell):
    value, link = cell if isinstance(cell, tuple) else (cell, None)
    if isinstance(value, bool):
        kind = f'office:value-type="boolean" office:boolean-value="{str(value).lower()}"'
        return f"<table:table-cell {kind}><text:p>{'WAHR' if value else 'FALSCH'}</text:p></table:table-cell>"
    lines = [escape(line) for line in str(value).split("\n")]
    if link:
        lines = [f"<text:a xlink:href={quoteattr(link)}>{line}</text:a>" for line in lines]
    comment = "<office:annotation><text:p>Ask Ann</text:p></office:annotation>"
    paragraphs = "".join(f"<text:p>{line}</text:p>" for line in lines)
    return f"<table:table-cell>{comment}{paragraphs}</table:table-cell>"


def ods(path, sheets):
    """Padded with repeated empty cells and rows, as LibreOffice does."""
    rest = '<table:table-cell table:number-columns-repeated="16000"/></table:table-row>'
    tables = "".join(
        f"<table:table table:name={quoteattr(name)}>"
        + "".join(f"<table:table-row>{''.join(map(_ods_cell, row))}{rest}" for row in rows)
        + f'<table:table-row table:number-rows-repeated="1048000">{rest}</table:table>'
        for name, rows in sheets.items()
    )
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    with ZipFile(path, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr(
            "content.xml",
            f'<office:document-content {spaces} xmlns:xlink="http://www.w3.org/1999/xlink"><office:body>'
            f"<office:spreadsheet>{tables}</office:spreadsheet></office:body></office:document-content>",
        )
    return path
