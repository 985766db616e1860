"""Workbooks in each format, from sheets of rows. A cell may be a pair: its words and its hyperlink."""

import io
from functools import partial
from struct import pack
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


def _hyperlink_record(row, column, link):
    """xlwt writes none. This is an HLINK record as the format's specification lays it out."""
    address, _, fragment = link.partition("#")
    address, mark = (f"{part}\0".encode("utf-16-le") for part in (address, fragment))
    guid = bytes.fromhex("C9EA79F9BACE118C8200AA004BA90B")
    body = pack("<4H", row, row, column, column) + b"\xd0" + guid + pack("<2I", 2, 11 if fragment else 3)
    body += b"\xe0" + guid + pack("<I", len(address)) + address
    body += pack("<I", len(mark) // 2) + mark if fragment else b""
    return pack("<2H", 0x1B8, len(body)) + body


def xls(path, sheets):
    book = xlwt.Workbook()
    for name, rows in sheets.items():
        sheet, ending = book.add_sheet(name), b""
        for row, column, value, link in _cells(rows):
            sheet.write(row, column, value)
            ending += _hyperlink_record(row, column, link) if link else b""
        sheet._Worksheet__eof_rec = partial(bytes, ending + xlwt.BIFFRecords.EOFRecord().get())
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
