"""Rows that a Python caller hands over: a DataFrame's, or dicts with its empty cells."""

from collections.abc import Iterator, Mapping
from typing import Any

from ml.inputs.tables.columns import named_columns


def is_frame(given: object) -> bool:
    """Of pandas or Polars, neither of which is imported."""
    return hasattr(given, "columns") and hasattr(given, "to_dict")


def frame_rows(frame: Any) -> Iterator[dict[str, Any]]:
    """Columns such as "Link" and "Headline" count as they do in a spreadsheet."""
    names = named_columns([str(name) for name in frame.columns])._asdict()
    roles = {name: role for role, name in names.items() if name}
    for row in frame.to_dicts() if hasattr(frame, "to_dicts") else frame.to_dict("records"):
        yield {roles.get(str(name), str(name)): cell for name, cell in row.items()}


def is_missing(cell: object) -> bool:
    """None, NaN, NaT or pandas' NA."""
    return (
        cell is None
        or type(cell).__name__ in ("NAType", "NaTType")
        or (isinstance(cell, float) and cell != cell)
    )


def without_missing(row: Mapping[str, Any]) -> dict[str, Any]:
    return {key: _plain(cell) for key, cell in row.items() if not is_missing(cell)}


def _plain(cell: Any) -> Any:
    """Lists from Parquet are NumPy arrays, and one empty cell turns a column of whole numbers into floats."""
    cell = cell.tolist() if hasattr(cell, "tolist") else cell
    return int(cell) if isinstance(cell, float) and cell.is_integer() else cell
