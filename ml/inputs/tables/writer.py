"""Writing results as CSV or a workbook in which no cell can run as a formula."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import IO, Any, cast

import orjson

from ml.schema.results import Result
from ml.support.errors import InputError
from ml.support.files import replacing

Cell = str | int | float | None
TableRows = Iterable[Mapping[str, object] | Sequence[object]]

MAX_WORKBOOK_ROWS = 1_048_575
_LONGEST_WORKBOOK_CELL = 32_767
_FORMULA_START = re.compile(r"[\t\r\n]|[\s\ufeff]*[=+\-@＝＋－＠]")
_UNWRITABLE = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")

# So that these never read as a ruling on the row.
_LOOSE_MATCHES = {
    "related": " (related)",
    "same_subject": " (same subject)",
    "claim_on_page": " (a claim on the page)",
}


def result_row(result: Result | Mapping[str, Any]) -> dict[str, Cell]:
    """A result as flat columns."""
    result = result if isinstance(result, Result) else Result.model_validate(result)
    source = result.source
    return {
        "id": result.id,
        "url": result.url,
        "title": result.title,
        "verdict": result.verdict,
        "meaning": result.headline,
        "probability": result.probability,
        "reason": result.reason,
        "signals": " ".join(signal.sentence for signal in result.signals),
        "sentences": " | ".join(" ".join(sentence.text.split()) for sentence in result.sentences),
        "site": source.site if source else None,
        "site_rating": source.grade if source else None,
        "fact_checks": " | ".join(
            f"{check.publisher or 'Fact-check'}{_LOOSE_MATCHES.get(check.match, '')}: "
            f"{check.rating or 'unrated'}, {check.url or check.claim}"
            for check in result.fact_checks
        ),
        "sharers": len(result.sharers),
        "not_credible_sharers": sum(sharer.badge == "not_credible" for sharer in result.sharers),
        "model": result.model,
        "error": result.error,
        "group": result.group,
        "strength": result.strength,
        "part": result.part,
        "tone": result.tone,
        "language": result.language,
        "origin": result.origin,
        "coverage": " | ".join(f"{one.site} {one.stance}: {one.url}" for one in result.coverage),
        "notes": " ".join(result.notes),
        "words_read": result.text if result.origin else None,
    }


RESULT_COLUMNS = tuple(result_row(Result()))


def write_table(
    target: Path | str | IO[Any], header: Sequence[str], rows: TableRows, format: str = "csv"
) -> None:
    """Rows are mappings by header, or sequences. A file is replaced only once it is written whole."""
    if format not in ("csv", "xlsx"):
        raise InputError(f'Tables are written as csv or xlsx, not as "{format}".')
    if not isinstance(target, Path | str):
        (_write_csv if format == "csv" else _write_workbook)(target, _cells(header, rows))
        return
    try:
        with replacing(Path(target)) as draft, draft.open("wb") as file:
            write_table(file, header, rows, format)
    except OSError as error:
        raise InputError(f"{target} cannot be written: {error.strerror or error}.") from None


def _cells(header: Sequence[str], rows: TableRows) -> Iterator[list[Cell]]:
    yield [_cell(name) for name in header]
    for row in rows:
        yield [_cell(value) for value in (map(row.get, header) if isinstance(row, Mapping) else row)]


def _cell(value: object) -> Cell:
    if value is None or isinstance(value, int | float):
        return value
    return _UNWRITABLE.sub("", orjson.dumps(value).decode() if isinstance(value, dict | list) else str(value))


def _write_csv(stream: IO[Any], rows: Iterator[list[Cell]]) -> None:
    # Excel reads a file as UTF-8 only when it starts with a byte-order mark.
    is_binary = isinstance(stream, io.BufferedIOBase | io.RawIOBase)
    text = io.TextIOWrapper(cast(IO[bytes], stream), "utf-8-sig", newline="") if is_binary else None
    try:
        csv.writer(text or stream).writerows([_as_text(cell) for cell in row] for row in rows)
    finally:
        if text:
            text.detach()


def _as_text(cell: Cell) -> Cell:
    return f"'{cell}" if isinstance(cell, str) and _FORMULA_START.match(cell) else cell


def _write_workbook(stream: IO[Any], rows: Iterator[list[Cell]]) -> None:
    from openpyxl import Workbook  # slow to import
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Font

    book = Workbook(write_only=True)
    sheet = book.create_sheet("Factlight")
    sheet.freeze_panes = "A2"

    def typed(value: Cell, bold: bool) -> object:
        if isinstance(value, int) and abs(value) >= 10**15:  # Excel keeps 15 digits
            value = str(value)
        if not isinstance(value, str) or not (bold or value.startswith(("=", "#"))):
            return value
        cell = WriteOnlyCell(sheet, value[:_LONGEST_WORKBOOK_CELL])
        cell.data_type = "s"
        cell.quotePrefix = not bold  # stays text when someone edits it
        cell.font = Font(bold=bold)
        return cell

    for number, row in enumerate(rows):
        if number > MAX_WORKBOOK_ROWS:
            raise InputError(f"A workbook holds at most {MAX_WORKBOOK_ROWS:,} rows. Export as CSV.")
        sheet.append([typed(value, bold=number == 0) for value in row])
    book.save(stream)
