"""Tables and files as people save them, and tables that are safe to open in a spreadsheet."""

from ml.inputs.tables.columns import KNOWN_HEADERS, Columns, guess_columns
from ml.inputs.tables.former import SUFFIXES, TABLE_SUFFIXES, parse_pasted, read_inputs
from ml.inputs.tables.names import header_key, is_link
from ml.inputs.tables.table import Table, read_table
from ml.inputs.tables.writer import RESULT_COLUMNS, result_row, write_table
from ml.schema.parts import Part as InputRow
from ml.support.errors import InputError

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
