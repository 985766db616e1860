"""Reading a spreadsheet of links and labels, as people type them."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from pydantic import BaseModel, Field, ValidationError

from ml.accounts.shares import is_fact_check
from ml.inputs.tables import KNOWN_HEADERS, guess_columns, read_table
from ml.inputs.tables.links import is_cut_short, links_in
from ml.inputs.tables.names import listed
from ml.inputs.tables.rows import MISSING
from ml.inputs.urls import is_front_page, url_key
from ml.schema.inputs import ArticleInput
from ml.schema.validation import describe
from ml.schema.values import Label
from ml.support.errors import InputError
from server.labelling import columns
from server.store.label_words import Words

_OPENING_CHARS = 120


class Choices(BaseModel):
    """What to read, where the file leaves it open."""

    sheet: str | None = Field(None, max_length=200, description="The workbook's sheet")
    link_column: str | None = Field(None, max_length=200, description="The header over the stories' links")
    label_column: str | None = Field(None, max_length=200, description="The header over the labels")


class LabelRow(NamedTuple):
    line: int
    label: Label
    url: str | None
    words: Words

    @property
    def story(self) -> str:
        return self.url or (self.words.title or self.words.text or "")[:_OPENING_CHARS]


class Refusal(NamedTuple):
    line: int
    story: str
    cause: str


@dataclass
class Sheet:
    source: str  # which sheet and columns were read
    rows: list[LabelRow] = field(default_factory=list)
    unreadable: list[Refusal] = field(default_factory=list)
    two_ways: list[list[LabelRow]] = field(default_factory=list)  # such a story is left out
    repeats: list[tuple[LabelRow, int]] = field(default_factory=list)  # with the line that came first


def read_sheet(path: Path, choices: Choices | None = None) -> Sheet:
    choices = choices or Choices()
    known = {
        *KNOWN_HEADERS,
        *columns.LABEL_HEADERS,
        *filter(None, (choices.link_column, choices.label_column)),
    }
    table = read_table(path, known, choices.sheet, columns.holds_labels)
    label, link = choices.label_column, choices.link_column
    guessed = guess_columns(table)
    roles = {
        "links": columns.named_column(table, link) if link else columns.story_column(table),
        "labels": columns.named_column(table, label) if label else columns.label_column(table),
        "titles": guessed.title,
        "texts": guessed.text,
    }
    if not (roles["links"] or roles["texts"]):
        raise InputError(
            f"{table.name} has no column of links or texts; its columns are {listed(table.header)}. "
            'Head one "Story link" or "text".'
        )
    places = {role: table.header.index(name) for role, name in roles.items() if name}

    sheet, by_story = Sheet(table.describe(roles)), dict[object, list[LabelRow]]()
    for line, cells in table.rows:
        values = {
            role: _storable(cells[place]) for role, place in places.items() if cells[place] not in MISSING
        }
        if fault := table.fault(cells):
            sheet.unreadable.append(Refusal(line, values.get("links", ""), f"{fault[0].upper()}{fault[1:]}"))
            continue
        for row in _rows(line, values):
            if isinstance(row, Refusal):
                sheet.unreadable.append(row)
            else:
                by_story.setdefault(url_key(row.url) if row.url else row.words, []).append(row)
    is_hidden = (roles["links"] or "").startswith("the links behind ")
    for first, *rest in by_story.values():
        # A copied cell keeps its hyperlink when its words are changed.
        if is_hidden:
            cause = f"Its hyperlink is that of line {first.line}, under another headline. Give it its own."
            stale = (row for row in rest if row.words.title != first.words.title)
            sheet.unreadable += [Refusal(row.line, row.story, cause) for row in stale]
            rest = [row for row in rest if row.words.title == first.words.title]
        if all(row.label == first.label for row in rest):
            sheet.rows.append(first)
            sheet.repeats += [(row, first.line) for row in rest]
        else:
            sheet.two_ways.append([first, *rest])
    return sheet


def _storable(cell: str) -> str:
    return cell.replace("\0", "").encode(errors="replace").decode()


def _rows(line: int, values: dict[str, str]) -> Iterator[LabelRow | Refusal]:
    """One for each link in the row. Its text can be that of one link only."""
    cell = values.get("links", "")
    links = links_in(cell) or [cell]
    words = Words(values.get("titles"), values.get("texts")) if len(links) == 1 else Words()
    for link in links:
        try:
            yield _row(line, values.get("labels", ""), link, words)
        except InputError as error:
            yield Refusal(line, link or (words.title or words.text or "")[:_OPENING_CHARS], str(error))


def _row(line: int, cell: str, link: str, words: Words) -> LabelRow:
    label = columns.parse_label(cell)
    if label is None:
        found = f'"{cell[:40]}" is not a label' if cell else "The label is missing"
        raise InputError(f"{found}; write false, true or satire.")
    try:
        ArticleInput(url=link, title=words.title, text=words.text)
    except ValidationError as error:
        raise InputError(describe(error)) from None
    if link:
        _require_a_story(link, label)
    elif not words.text:
        raise InputError("The link is missing.")
    return LabelRow(line, label, link or None, words)


def _require_a_story(link: str, label: Label) -> None:
    if len(link.split()) > 1:
        raise InputError(
            f'"{link[:60]}" is not a link. Give only the story\'s address, with no spaces in it.'
        )
    if is_cut_short(link):
        raise InputError("The link is cut short. Copy the whole address.")
    if is_front_page(link):
        raise InputError("The link leads to a home page or a profile, not to a story.")
    if label == "fake" and is_fact_check(link):
        raise InputError("The link leads to a fact-check. Label the story that it checks.")
