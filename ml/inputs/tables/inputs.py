"""Files and folders as articles to check."""

from collections.abc import Iterator
from pathlib import Path

import orjson

from ml.inputs.messages import message_rows
from ml.inputs.tables.columns import KNOWN_HEADERS, Columns
from ml.inputs.tables.files import read_lines, read_page, read_text, reading
from ml.inputs.tables.names import listed
from ml.inputs.tables.pasted import listed_rows
from ml.inputs.tables.rows import InputRow, Note, ignore, json_line_rows, json_row, table_rows
from ml.inputs.tables.table import read_table
from ml.schema.display import counted
from ml.schema.inputs import MAX_BODY_BYTES, MAX_TEXT_CHARS
from ml.support.errors import InputError

TABLE_SUFFIXES = (".csv", ".tsv", ".tab", ".xlsx", ".xlsm", ".xls", ".ods")
_PAGE_SUFFIXES = (".html", ".htm", ".xhtml")
SUFFIXES = (*TABLE_SUFFIXES, *_PAGE_SUFFIXES, ".jsonl", ".ndjson", ".json", ".txt")


def read_inputs(path: Path | str, columns: Columns | None = None, note: Note = ignore) -> Iterator[InputRow]:
    """A bad row, or a bad file in a folder, comes with its error; a bad file by itself raises InputError."""
    path = Path(path)
    with reading(path):
        yield from (_folder_rows if path.is_dir() else _file_rows)(path, columns, note)


def _folder_rows(folder: Path, columns: Columns | None, note: Note) -> Iterator[InputRow]:
    files = {p.relative_to(folder).as_posix(): p for p in sorted(folder.rglob("*")) if _is_input(p, folder)}
    readable = {name: path for name, path in files.items() if path.suffix.lower() in SUFFIXES}
    skipped = [name for name in files if name not in readable]
    passed_over = (
        f"Skipped {counted(len(skipped), 'file')} of another kind: {listed(skipped)}." if skipped else ""
    )
    if not readable:
        kinds = ", ".join(SUFFIXES)
        raise InputError(f"{folder} holds no file that can be checked ({kinds}). {passed_over}".strip())
    if skipped:
        note(passed_over)
    for name, path in readable.items():
        try:
            with reading(path):
                yield from _file_rows(path, columns, note, name)
        except InputError as error:
            yield InputRow({"id": name}, {}, str(error))


def _is_input(path: Path, folder: Path) -> bool:
    """Not hidden files, Excel's lock files, or the assets that a browser saves beside a page."""
    parts = path.relative_to(folder).parts
    beside_page = any(
        parent.name.endswith("_files") and parent.with_name(parent.name[:-6] + suffix).exists()
        for parent in path.parents[: len(parts) - 1]
        for suffix in _PAGE_SUFFIXES
    )
    skipped = beside_page or any(part.startswith((".", "~$")) for part in parts)
    return not skipped and path.is_file()


def _file_rows(
    path: Path, columns: Columns | None, note: Note, name: str | None = None
) -> Iterator[InputRow]:
    name, suffix = name or path.name, path.suffix.lower()
    if path.stat().st_size == 0:
        raise InputError(f"{name} is empty.")
    if suffix in TABLE_SUFFIXES:
        table = read_table(path, (*KNOWN_HEADERS, *filter(None, columns or ())))
        yield from table_rows(table, columns, note)
    elif suffix in (".jsonl", ".ndjson"):
        yield from json_line_rows(read_lines(path, is_json=True), name)
    elif suffix == ".json":
        yield from _json_rows(path)
    elif suffix in _PAGE_SUFFIXES:
        yield InputRow({"id": name, "html": read_page(path)}, {})
    elif suffix == ".txt":
        yield from listed_rows(lambda: read_lines(path), name, columns) or (
            InputRow({"id": name, **row}, {}) for row in message_rows(read_text(path, MAX_TEXT_CHARS))
        )
    else:
        raise InputError(f"{name} is not a kind of file that can be checked ({', '.join(SUFFIXES)}).")


def _json_rows(path: Path) -> Iterator[InputRow]:
    try:
        value = orjson.loads(read_text(path, MAX_BODY_BYTES, is_json=True))
    except orjson.JSONDecodeError as error:
        raise InputError(
            f"{path.name} is not valid JSON: {error}. With one object a line, name it .jsonl."
        ) from None
    items = value.get("articles", [value]) if isinstance(value, dict) else value
    for number, item in enumerate(items if isinstance(items, list) else [items], 1):
        yield json_row(item, f"{path.name}, item {number}")
