"""Importing a sheet of labels, and holding one back that contradicts much of what is known."""

from collections.abc import Sequence
from pathlib import Path

from pydantic import BaseModel, Field
from sqlalchemy import select

from ml.errors import InputError
from ml.records import ArticleInput
from server.database.connection import chunks, db
from server.database.tables.articles import Article
from server.labelling.sheets import LabelRow, read_sheet
from server.reading import read_articles
from server.settings import current_settings
from server.store import imports, labels, rulings
from server.store.articles import articles_for_links
from server.store.imports import Report


class ImportReport(BaseModel):
    id: int | None = Field(description="Null when it added nothing")
    held: bool
    added: int
    summary: str
    conflicts: list[str]
    unreadable: list[str]


def import_labels(path: Path, set_by: str, report: Report, confirmed: bool = False) -> ImportReport:
    sheet = read_sheet(path)
    if not sheet.rows:
        raise InputError(
            " ".join([f"{path.name} has no usable label.", *(sheet.unreadable + sheet.conflicts)[:3]])
        )
    batch, _ = imports.begin(path.name, set_by)
    lines: dict[int, LabelRow] = {}
    for rows in chunks(sheet.rows, 1_000):
        by_article = dict(zip(_articles(rows), rows, strict=True))
        rulings.refresh(by_article)  # so that the sheet is compared with fact-checks too
        imports.add_labels(batch, {article_id: row.label for article_id, row in by_article.items()})
        lines |= by_article
        db.session.commit()
        report("Labels", len(rows))

    comparison = imports.compare(batch)
    held = not confirmed and comparison.is_suspect(corpus=False)
    counts = {
        "already there": comparison.labels - comparison.new,
        "against earlier labels": len(comparison.contradicted),
        "labelled two ways": len(sheet.conflicts),
        "unreadable rows": len(sheet.unreadable),
    }
    parts = [f"{comparison.new:,} new labels", *(f"{n:,} {what}" for what, n in counts.items() if n)]
    batch.summary = summary = ", ".join(parts) + "."
    contradictions = [
        f"Line {lines[article_id].line} says {lines[article_id].label}, but it was labelled {earlier}."
        for article_id, earlier in comparison.contradicted.items()
    ]
    return ImportReport(
        id=imports.finish(batch, comparison, held),
        held=held,
        added=comparison.new,
        summary=summary,
        conflicts=sheet.conflicts + contradictions,
        unreadable=sheet.unreadable,
    )


def _articles(rows: Sequence[LabelRow]) -> list[int]:
    linked = iter(articles_for_links([row.url for row in rows if row.url]))
    ids = [next(linked) if row.url else labels.article_for(None, row.title, row.text) for row in rows]
    for row, article_id in zip(rows, ids, strict=True):
        labels.keep_text(article_id, row.title, row.text, replace=False)  # undoing could not put it back
    return ids


def links_without_text() -> list[str]:
    """Labelled links that teach the text model nothing, since no stored row has their text."""
    with_text = select(Article.link).where(Article.link.is_not(None), Article.text != "")
    query = select(Article.url).where(Article.key == Article.link, Article.ground == "analyst")
    return [url for url in db.session.scalars(query.where(Article.link.not_in(with_text))) if url]


def fetch_missing_text(report: Report) -> None:
    for urls in chunks(links_without_text(), 50):
        db.session.close()
        pages = read_articles(
            [ArticleInput(url=url) for url in urls], current_settings().allow_loopback_fetch
        )
        for article_id, page in zip(articles_for_links(urls), pages, strict=True):
            if page.text:  # else the title may be that of a home page or an error
                labels.keep_text(article_id, page.title, page.text)
        db.session.commit()
        report("Pages read", len(urls))
