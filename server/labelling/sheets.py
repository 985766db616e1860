"""Reading a spreadsheet of links and labels, as people type them."""

import re
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from pydantic import ValidationError

from ml.errors import InputError
from ml.records import ArticleInput, Label, describe
from ml.tables import KNOWN_HEADERS, Table, guess_columns, header_key, is_link, read_table
from ml.urls import url_key

_WORDS: dict[Label, str] = {
    "fake": "fake, false, fake news, false news, mostly false, pants on fire, hoax, "
    "fabricated, misleading, untrue, incorrect, misinformation, disinformation",
    "real": "real, true, real news, mostly true, genuine, accurate, correct, legit, legitimate",
    "satire": "satire, satirical, parody",
}
_LABELS = {word: label for label, words in _WORDS.items() for word in words.split(", ")}
# Best first. Under a header such as "Fake?", TRUE would mean the opposite, so no other header is guessed.
_LABEL_HEADERS = [
    header_key(name)
    for name in ("label", "labels", "rating", "ruling", "veracity", "class", "verdict", "status")
]


class LabelRow(NamedTuple):
    line: int
    label: Label
    url: str | None
    title: str | None
    text: str | None


@dataclass
class Sheet:
    rows: list[LabelRow] = field(default_factory=list)
    unreadable: list[str] = field(default_factory=list)
    conflicts: list[str] = field(default_factory=list)  # a story that the sheet labels two ways is left out


def parse_label(cell: str) -> Label | None:
    return _LABELS.get(" ".join(re.findall(r"[^\W_]+|\?", cell.casefold())))


def _label_column(table: Table) -> int:
    keys = [header_key(name) for name in table.header]
    # Factlight's own export has a verdict beside a probability, and a model must not teach itself.
    allowed = [name for name in _LABEL_HEADERS if name != "verdict" or "probability" not in keys]
    if named := [keys.index(name) for name in allowed if name in keys]:
        return named[0]
    for place, name in enumerate(table.header):
        if name == f"column {place + 1}" and any(map(parse_label, table.column(name))):
            return place
    raise InputError(
        f'{table.name} has no column of labels. Head it "label", and write false, true or satire.'
    )


def read_sheet(path: Path) -> Sheet:
    table = read_table(path, {*KNOWN_HEADERS, *_LABEL_HEADERS})
    label_at, columns = _label_column(table), guess_columns(table)._asdict()
    places = {name: table.header.index(columns[name]) for name in ("url", "title", "text") if columns[name]}
    if "url" not in places and ("text" not in places or any(map(is_link, chain(*table.sample)))):
        raise InputError(f'{table.name} has no single column of links. Head the right one "url".')

    sheet, by_story = Sheet(), dict[object, list[LabelRow]]()
    for line, cells in table.rows:
        try:
            if len(cells) > len(table.header):
                raise InputError("It has more cells than the header; put quotes around text with separators.")
            row = _row(
                line, cells[label_at], {name: cells[at].strip() or None for name, at in places.items()}
            )
            by_story.setdefault(url_key(row.url) if row.url else (row.title, row.text), []).append(row)
        except InputError as error:
            sheet.unreadable.append(f"Line {line}: {error}")
    for rows in by_story.values():
        if len({row.label for row in rows}) == 1:
            sheet.rows.append(rows[0])
        else:
            said = ", ".join(f"line {row.line} says {row.label}" for row in rows[:5])
            sheet.conflicts.append(f"Left out a story that is labelled two ways: {said}.")
    return sheet


def _row(line: int, cell: str, values: dict[str, str | None]) -> LabelRow:
    label = parse_label(cell)
    if label is None:
        found = f'"{cell.strip()[:40]}" is not a label' if cell.strip() else "The label is missing"
        raise InputError(f"{found}; write false, true or satire.")
    if not any(values.values()):
        raise InputError("The link is missing.")
    try:
        article = ArticleInput.model_validate(values)
    except ValidationError as error:
        raise InputError(describe(error)) from None
    return LabelRow(line, label, article.url, article.title, article.text)
