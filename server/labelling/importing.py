"""Importing a sheet of labels, and holding one back that contradicts much of what is known."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import BaseModel, Field

from ml.schema.display import counted
from ml.support.errors import InputError
from server.database.connection import chunks, db, insert_new
from server.database.tables.labels import ImportRow, RowOutcome
from server.labelling.sheets import Choices, LabelRow, Sheet, read_sheet
from server.store import imports, label_words, labels, rulings
from server.store.articles import articles_for_links
from server.store.imports import Comparison, Report


class ImportReport(BaseModel):
    id: int | None = Field(description="Null when it changed nothing")
    held: bool
    added: int
    summary: str = Field(description="What it did, and which sheet and columns were read")
    conflicts: list[str]
    unreadable: list[str]


class _Outcome(NamedTuple):
    line: int
    outcome: RowOutcome
    story: str
    label: str | None
    note: str = ""

    def __str__(self) -> str:
        return f"Line {self.line}: {self.note}"


def import_labels(
    path: Path, set_by: str, report: Report, confirmed: bool = False, choices: Choices | None = None
) -> ImportReport:
    sheet = read_sheet(path, choices)
    unreadable = [_Outcome(r.line, "refused", r.story[:2_000], None, r.cause) for r in sheet.unreadable]
    two_ways = [_labelled_two_ways(row, rows) for rows in sheet.two_ways for row in rows]
    if not sheet.rows:
        causes = map(str, (unreadable + two_ways)[:3])
        raise InputError(" ".join([f"{path.name} has no usable label.", sheet.source, *causes]))

    name = path.name + (f" ({choices.sheet})" if choices and choices.sheet else "")
    batch, _ = imports.begin(name, set_by)
    taken: dict[int, LabelRow] = {}
    corrected: list[_Outcome] = []
    reworded: set[int] = set()
    for rows in chunks(sheet.rows, 500):
        by_article = dict(zip(_articles(rows), rows, strict=True))
        for article_id, history in labels.histories(by_article).items():
            if note := _correction(by_article[article_id], history, name):
                corrected.append(_outcome(by_article.pop(article_id), "corrected", note))
        rulings.refresh(by_article)  # so that the sheet is compared with fact-checks too
        words, changing = label_words.words_to_keep({id_: row.words for id_, row in by_article.items()})
        imports.add_labels(batch, {id_: row.label for id_, row in by_article.items()}, words)
        taken |= by_article
        reworded |= changing
        db.session.commit()
        report("Labels", len(rows))

    comparison = imports.compare(batch)
    comparison.reworded = reworded - comparison.relabelled
    held = not confirmed and comparison.is_suspect(corpus=False)
    compared = [_compared(row, article_id, comparison) for article_id, row in taken.items()]
    repeats = [_outcome(row, "known", f"It repeats line {first}.") for row, first in sheet.repeats]
    outcomes = sorted([*compared, *corrected, *repeats, *unreadable, *two_ways], key=lambda row: row.line)
    insert_new(ImportRow, [{"import_id": batch.id, **outcome._asdict()} for outcome in outcomes])
    batch.summary = summary = _summary(sheet, comparison, len(corrected))
    batch.source = sheet.source
    conflicts = two_ways + [row for row in outcomes if row.outcome in ("contradicts", "corrected")]
    has_notes = bool(unreadable or two_ways or corrected)
    return ImportReport(
        id=imports.finish(batch, comparison, held, keep_record=has_notes),
        held=held,
        added=comparison.new,
        summary=f"{summary} {sheet.source}",
        conflicts=[*map(str, conflicts)],
        unreadable=[*map(str, unreadable)],
    )


def _articles(rows: Sequence[LabelRow]) -> list[int]:
    linked = iter(articles_for_links([row.url for row in rows if row.url]))
    return [next(linked) if row.url else labels.article_for(None, row.words) for row in rows]


def _correction(row: LabelRow, history: Sequence[Any], name: str) -> str | None:
    """Why a row must not count: it only says again what someone has since corrected."""
    imported = [at for at, entry in enumerate(history) if entry.state in ("active", "held", "undone")]
    earlier = [at for at in imported if history[at].name == name] or imported
    if not earlier or (said := history[earlier[-1]]).label != row.label:
        return None
    # An import that no longer counts may not keep another sheet in force.
    rivals = (None, "active") if said.state == "active" else (None,)
    later = [
        entry for entry in history[earlier[-1] + 1 :] if entry.state in rivals and not entry.withdrawn_at
    ]
    if later and later[-1].label != row.label:
        since = f"{later[-1].set_by} has since labelled it {later[-1].label}"
        return f"It still says {row.label}, but {since}. That correction stays."
    if said.withdrawn_at and not later:
        return f"It still says {row.label}, but that label was withdrawn. It stays withdrawn."
    return None


def _outcome(row: LabelRow, outcome: RowOutcome, note: str = "") -> _Outcome:
    return _Outcome(row.line, outcome, row.story, row.label, note)


def _labelled_two_ways(row: LabelRow, rows: Sequence[LabelRow]) -> _Outcome:
    rival = next(other for other in rows if other.label != row.label)
    said = ", ".join(f"line {line} says {label}" for line, label in sorted([row[:2], rival[:2]]))
    return _outcome(row, "refused", f"Left out a story that is labelled two ways: {said}.")


def _compared(row: LabelRow, article_id: int, comparison: Comparison) -> _Outcome:
    if earlier := comparison.contradicted.get(article_id):
        return _outcome(row, "contradicts", f"It says {row.label}, but it was labelled {earlier}.")
    if article_id in comparison.reworded:
        return _outcome(row, "taken", "The label was there already; its title or text is new.")
    return _outcome(row, "taken" if article_id in comparison.relabelled else "known")


def _summary(sheet: Sheet, comparison: Comparison, corrected: int) -> str:
    """Its counts are those of the import's list of rows."""
    two_ways = sum(map(len, sheet.two_ways))
    of_which = f" ({two_ways:,} of them labelled two ways)" if two_ways else ""
    parts = [
        (comparison.labels - comparison.new, "already there"),
        (len(comparison.reworded), "with a new title or text"),
        (len(comparison.contradicted), "against earlier labels"),
        (corrected, "left as since corrected"),
        (len(sheet.repeats), "listed twice"),
        (len(sheet.unreadable) + two_ways, f"refused{of_which}"),
    ]
    return (
        ", ".join([counted(comparison.new, "new label"), *(f"{n:,} {what}" for n, what in parts if n)]) + "."
    )
