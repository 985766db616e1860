"""Spreadsheets and delimited files."""

from collections.abc import Iterator

from ml.inputs.readers.base import Context, File, Reader
from ml.inputs.tables.columns import KNOWN_HEADERS
from ml.inputs.tables.rows import table_rows
from ml.inputs.tables.table import read_table
from ml.schema.parts import Part


def read(file: File, context: Context) -> Iterator[Part]:
    table = read_table(file.path, (*KNOWN_HEADERS, *filter(None, context.columns or ())))
    return table_rows(table, context.columns, context.note)


READER = Reader(
    {
        "text/csv": (".csv",),
        "text/tab-separated-values": (".tsv", ".tab"),
        "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": (".xlsx", ".xlsm"),
        "application/vnd.ms-excel": (".xls",),
        "application/vnd.oasis.opendocument.spreadsheet": (".ods",),
    },
    read,
)
