"""Rows of a batch as a table, JSON Lines or a report."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import orjson

from desktop.batch.report import report
from desktop.batch.rows import Entry, failure, field
from desktop.batch.store import Batch
from desktop.progress import Progress
from desktop.wording import one_line
from ml.inputs.tables import RESULT_COLUMNS, result_row, write_table
from ml.schema.results import Result
from ml.support.files import replacing

FORMATS = {
    ".xlsx": "Excel workbook",
    ".csv": "CSV",
    ".jsonl": "JSON Lines",
    ".html": "Report for an editor",
}
_ADDED = ("label", "row", "given", "shortlisted", "desk_note", "changed")


def export(batch: Batch, numbers: Sequence[int], path: Path, progress: Progress) -> None:
    suffix, entries = path.suffix.lower(), progress.count(batch.entries(numbers))
    if suffix not in FORMATS:
        raise ValueError(f"End the file's name with one of {', '.join(FORMATS)}.")
    if suffix in (".csv", ".xlsx"):
        write_table(path, _header(batch.extra_columns), _table_rows(batch, entries), suffix[1:])
        return
    pieces = report(batch, numbers, entries) if suffix == ".html" else map(_json_line, entries)
    with replacing(path) as draft, draft.open("w", encoding="utf-8", newline="") as file:
        file.writelines(pieces)


def _result(entry: Entry) -> Result:
    return entry.result or failure(entry.article, "Not checked yet.")


def _added(entry: Entry) -> tuple[object, ...]:
    """A result names only where a link led, and a bare text not at all; these tie it to the input."""
    given = field(entry.article, "url") or one_line(field(entry.article, "text"))
    row = entry.row
    return (
        row.label,
        row.number + 1,
        given or None,
        "yes" if row.shortlisted else None,
        row.note or None,
        row.change or None,
    )


def _header(own_columns: Sequence[str]) -> list[str]:
    """A column of the user's that has a name of ours keeps its place, under another name."""
    header = [*RESULT_COLUMNS, *_ADDED]
    for name in own_columns:
        while name.casefold() in map(str.casefold, header):
            name += " (input)"
        header.append(name)
    return header


def _table_rows(batch: Batch, entries: Iterable[Entry]) -> Iterator[list[object]]:
    for entry in entries:
        yield [
            *result_row(_result(entry)).values(),
            *_added(entry),
            *map(entry.extra.get, batch.extra_columns),
        ]


def _json_line(entry: Entry) -> str:
    result = _result(entry).model_dump(mode="json", exclude={"text"})
    added = dict(zip(_ADDED, _added(entry), strict=True))
    return orjson.dumps({**result, **added, "extra": entry.extra}).decode() + "\n"
