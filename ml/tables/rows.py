"""Table rows and JSON lines as articles to check."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import orjson

from ml.errors import InputError
from ml.records import ArticleInput
from ml.tables.columns import Columns, guess_columns, link_columns, named_columns
from ml.tables.delimited import UnclosedQuote
from ml.tables.names import is_link
from ml.tables.table import Table

_MISSING = ("", "NA", "N/A", "n/a", "#N/A", "NULL", "null", "NaN", "nan", "None", "-")


class InputRow(NamedTuple):
    article: dict[str, Any]  # the keys of the HTTP body
    extra: dict[str, Any]  # the user's other columns
    error: str | None = None


def table_rows(table: Table, columns: Columns | None) -> Iterator[InputRow]:
    roles = {role: name for role, name in _checked(table, columns)._asdict().items() if name is not None}
    number = 0
    for number, cells in table.rows:
        by_name = dict(zip(table.header, map(str, cells), strict=False))
        article = {role: by_name[name] for role, name in roles.items() if by_name[name] not in _MISSING}
        extra = {name: cell for name, cell in by_name.items() if name not in roles.values()}
        fault = _fault(cells, len(table.header))
        yield InputRow(article, extra, fault and f"{table.name}, line {number}: {fault}")
    if not number:
        raise InputError(f"{table.name} has a header and no rows.")


def _checked(table: Table, columns: Columns | None) -> Columns:
    if columns is None and len(links := link_columns(table)) > 1:
        raise InputError(
            f'{table.name} has links in several columns ({_listed(links)}). Name the one to check "url".'
        )
    columns = columns or guess_columns(table)
    if missing := [name for name in columns if name is not None and name not in table.header]:
        raise InputError(f"{table.name} has no column {_listed(missing)}.")
    if not (columns.url or columns.text or columns.title):
        raise InputError(
            f"{table.name} has no column of links or texts; its columns are {_listed(table.header)}. "
            'Name one "url" or "text".'
        )
    return columns


def _listed(names: list[str]) -> str:
    return ", ".join(f'"{name[:40]}"' for name in names[:12])


def _fault(cells: list[str], width: int) -> str | None:
    if isinstance(cells, UnclosedQuote):
        return "a quotation mark opens a cell and is never closed."
    if len(cells) > width:
        return f"{len(cells)} cells for {width} columns. Quote any cell that holds a comma or semicolon."
    return None


def json_line_rows(lines: Iterable[str], name: str) -> Iterator[InputRow]:
    for number, line in enumerate(lines, 1):
        line = line.strip().removesuffix(",")
        if line and not line.startswith(("#", "//", "```")):
            try:
                yield json_row(orjson.loads(line), f"{name}, line {number}")
            except orjson.JSONDecodeError as error:
                yield InputRow({}, {}, f"{name}, line {number} is not valid JSON: {error.msg}.")


def json_row(value: object, place: str) -> InputRow:
    if isinstance(value, str) and is_link(value):
        return InputRow({"url": value}, {})
    if not isinstance(value, dict):
        return InputRow({}, {}, f"{place} is not a JSON object.")
    article = {key: item for key, item in value.items() if key in ArticleInput.model_fields}
    extra = {key: item for key, item in value.items() if key not in article}
    if not article.keys() & {"url", "text", "html", "engagements"}:  # keys such as "Link" and "Body"
        names = named_columns(extra)._asdict().items()
        article = {role: extra.pop(name) for role, name in names if name and role not in article} | article
    return InputRow(article, extra)
