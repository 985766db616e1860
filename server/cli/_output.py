"""Printing results as a table, JSON Lines or CSV."""

import io
import re
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import datetime
from typing import Any, TypeVar

import click
from pydantic import BaseModel

from ml.inputs.tables import write_table

Record = TypeVar("Record", bound=BaseModel)

format_option = click.option(
    "--format", "style", type=click.Choice(["table", "jsonl", "csv"]), default="table"
)
# Text from a web page must not move the cursor, or reorder the line.
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]+")


def say(message: object) -> None:
    """A remark beside the results."""
    click.echo(plain(message), err=True)


def when(moment: float | None) -> str:
    return f"{datetime.fromtimestamp(moment):%Y-%m-%d %H:%M}" if moment else ""


def plain(value: object) -> str:
    return "" if value is None else _CONTROLS.sub(" ", str(value))


def _table_line(widths: Mapping[str, int], row: Sequence[object]) -> str:
    """Fixed widths let rows appear as they come. The last column is never cut."""
    *cells, last = map(plain, row)
    cut = (c if len(c) <= w else c[: w - 1] + "…" for c, w in zip(cells, widths.values(), strict=False))
    return "  ".join([*map(str.ljust, cut, widths.values()), last]).rstrip()


def print_rows(widths: Mapping[str, int], rows: Iterable[Sequence[object]]) -> None:
    click.secho(_table_line(widths, list(widths)), bold=True)
    for row in rows:
        click.echo(_table_line(widths, row))


def print_table(header: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    columns = zip(header, *rows, strict=True)
    print_rows({str(column[0]): max(len(plain(cell)) for cell in column) for column in columns}, rows)


def print_records(
    records: Iterable[Record],
    style: str,
    table: tuple[Mapping[str, int], Callable[[Record], Sequence[object]]]
    | Callable[[Iterable[Record]], None],
    csv: tuple[Sequence[str], Callable[[Record], dict[str, Any]]],
) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", newline="" if style == "csv" else None)
    if style == "jsonl":
        for record in records:
            sys.stdout.write(record.model_dump_json() + "\n")
    elif style == "csv":
        write_table(sys.stdout, list(csv[0]), map(csv[1], records), "csv")
    elif callable(table):
        table(records)
    else:
        print_rows(table[0], map(table[1], records))
    sys.stdout.flush()
