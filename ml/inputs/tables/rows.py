"""Table rows and JSON lines as articles to check."""

from collections.abc import Callable, Iterable, Iterator

import orjson

from ml.inputs.tables.columns import Columns, guess_columns, link_columns, named_columns
from ml.inputs.tables.links import links_in
from ml.inputs.tables.names import is_link, listed
from ml.inputs.tables.table import Table
from ml.schema.inputs import ArticleInput
from ml.schema.parts import Part
from ml.support.errors import InputError

Note = Callable[[str], None]  # is told what was read and what was passed over
MISSING = ("", "NA", "N/A", "n/a", "#N/A", "NULL", "null", "NaN", "nan", "None", "-")


def ignore(_note: str) -> None:
    pass


def table_rows(table: Table, columns: Columns | None, note: Note = ignore) -> Iterator[Part]:
    """A cell with several links gives a row for each, unless the row brings its own text."""
    columns = _checked(table, columns)
    note(table.describe({"links": columns.url, "titles": columns.title, "texts": columns.text}))
    roles = {role: name for role, name in columns._asdict().items() if name is not None}
    number = 0
    for number, cells in table.rows:
        by_name = dict(zip(table.header, map(str, cells), strict=False))
        article = {role: by_name[name] for role, name in roles.items() if by_name[name] not in MISSING}
        extra = {name: cell for name, cell in by_name.items() if name not in roles.values()}
        if fault := table.fault(cells):
            yield Part(article, extra, f"{table.name}, line {number}: {fault}")
        elif links := links_in(article.get("url", "")):
            wanted = links[:1] if "text" in article else links
            yield from (Part(article | {"url": link}, extra) for link in wanted)
        else:
            yield Part(article, extra)
    if not number:
        raise InputError(f"{table.name} has a header and no rows.")


def _checked(table: Table, columns: Columns | None) -> Columns:
    if columns is None and len(links := link_columns(table)) > 1:
        raise InputError(
            f'{table.name} has links in several columns ({listed(links)}). Name the one to check "url".'
        )
    columns = columns or guess_columns(table)
    if missing := [name for name in columns if name is not None and name not in table.header]:
        raise InputError(f"{table.name} has no column {listed(missing)}.")
    if not (columns.url or columns.text or columns.title):
        raise InputError(
            f"{table.name} has no column of links or texts; its columns are {listed(table.header)}. "
            'Name one "url" or "text".'
        )
    return columns


def json_line_rows(lines: Iterable[str], name: str) -> Iterator[Part]:
    for number, line in enumerate(lines, 1):
        line = line.strip().removesuffix(",")
        if line and not line.startswith(("#", "//", "```")):
            try:
                yield json_row(orjson.loads(line), f"{name}, line {number}")
            except orjson.JSONDecodeError as error:
                yield Part({}, {}, f"{name}, line {number} is not valid JSON: {error.msg}.")


def json_row(value: object, place: str) -> Part:
    if isinstance(value, str) and is_link(value):
        return Part({"url": value}, {})
    if not isinstance(value, dict):
        return Part({}, {}, f"{place} is not a JSON object.")
    article = {key: item for key, item in value.items() if key in ArticleInput.model_fields}
    extra = {key: item for key, item in value.items() if key not in article}
    if not article.keys() & {"url", "text", "html", "engagements"}:  # keys such as "Link" and "Body"
        names = named_columns(extra)._asdict().items()
        article = {role: extra.pop(name) for role, name in names if name and role not in article} | article
    return Part(article, extra)
