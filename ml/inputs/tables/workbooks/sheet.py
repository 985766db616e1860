"""What every format of workbook gives."""

from collections.abc import Iterator
from datetime import datetime, time
from typing import NamedTuple

from ml.inputs.tables.layout import Row
from ml.inputs.tables.links import hyperlinked
from ml.inputs.tables.names import INVISIBLE

MAX_ROWS = 1_048_576  # Excel's own limit


class Sheet(NamedTuple):
    name: str
    hidden: bool
    rows: Iterator[Row]  # read only when asked for


def cell_text(value: object, target: str | None = None) -> str:
    """A cell's value as a person would type it, with the address of its hyperlink."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    elif isinstance(value, datetime) and value.time() == time():
        value = value.date()
    shown = "" if value is None else str(value).replace("_x000D_", "").strip().strip(INVISIBLE)
    return hyperlinked(shown, target) if target else shown


def with_fragment(address: str | None, fragment: str | None) -> str | None:
    """Excel stores what follows a link's # apart from the rest."""
    return f"{address}#{fragment}" if address and fragment and "#" not in address else address
