"""Names whose callers are moving to ml.inputs.parts."""

from collections.abc import Iterator
from importlib import import_module
from pathlib import Path

from ml.inputs.tables.columns import Columns
from ml.inputs.tables.rows import Note, ignore
from ml.schema.parts import Part

TABLE_SUFFIXES = (".csv", ".tsv", ".tab", ".xlsx", ".xlsm", ".xls", ".ods")
SUFFIXES = (*TABLE_SUFFIXES, ".html", ".htm", ".xhtml", ".jsonl", ".ndjson", ".json", ".txt")


def read_inputs(path: Path | str, columns: Columns | None = None, note: Note = ignore) -> Iterator[Part]:
    parts = import_module("ml.inputs.parts")
    yield from parts.read_parts(Path(path), parts.Context(columns, note))


def parse_pasted(text: str) -> list[Part]:
    return list(import_module("ml.inputs.parts").read_parts(text))
