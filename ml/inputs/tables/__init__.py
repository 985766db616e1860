"""Tables and files as people save them, and tables that are safe to open in a spreadsheet."""

from ml.inputs.tables.columns import KNOWN_HEADERS, Columns, guess_columns
from ml.inputs.tables.names import header_key, is_link
from ml.inputs.tables.table import Table, read_table
from ml.inputs.tables.writer import RESULT_COLUMNS, result_row, write_table
from ml.support.errors import InputError

__all__ = [
    "KNOWN_HEADERS",
    "RESULT_COLUMNS",
    "Columns",
    "InputError",
    "Table",
    "guess_columns",
    "header_key",
    "is_link",
    "read_table",
    "result_row",
    "write_table",
]
