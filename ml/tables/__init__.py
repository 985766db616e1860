"""Tables and files as people save them, and tables that are safe to open in a spreadsheet."""

from ml.errors import InputError
from ml.tables.columns import KNOWN_HEADERS, Columns, guess_columns
from ml.tables.inputs import SUFFIXES, TABLE_SUFFIXES, read_inputs
from ml.tables.names import header_key, is_link
from ml.tables.pasted import parse_pasted
from ml.tables.rows import InputRow
from ml.tables.table import Table, read_table
from ml.tables.writer import RESULT_COLUMNS, result_row, write_table

__all__ = [
    "KNOWN_HEADERS",
    "RESULT_COLUMNS",
    "SUFFIXES",
    "TABLE_SUFFIXES",
    "Columns",
    "InputError",
    "InputRow",
    "Table",
    "guess_columns",
    "header_key",
    "is_link",
    "parse_pasted",
    "read_inputs",
    "read_table",
    "result_row",
    "write_table",
]
