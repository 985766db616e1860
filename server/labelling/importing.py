"""Importing a sheet of labels, and holding one back that contradicts much of what is known."""

from collections.abc import Callable, Sequence
from pathlib import Path

from pydantic import BaseModel, Field
from sqlalchemy import delete, func, select, update

from ml.errors import InputError
from ml.records import ArticleInput
from server.database import chunks, db, write_lock
from server.labelling.sheets import LabelRow, read_sheet
from server.models.articles import Article
from server.models.labels import LabelEntry, LabelImport
from server.reading import read_articles
from server.settings import current_settings
from server.store import imports, labels
from server.store.articles import articles_for_links
from server.store.keys import link_key

# Held when it contradicts this many labels, or at least a few that are over a tenth of those it repeats.
MANY, FEW, SHARE = 50, 3, 0.1
Report = Callable[[str, int], None]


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
    batch = _new_import(path.name, set_by)
    contradictions, repeated = [], 0
    for rows in chunks(sheet.rows, 1_000):
        ids = _articles(rows)
        known = _labels_now(ids)
        for row, article_id in zip(rows, ids, strict=True):
            repeated += article_id in known
            if known.get(article_id, row.label) != row.label:
                contradictions.append(
                    f"Line {row.line} says {row.label}, but it was labelled {known[article_id]}."
                )
        imports.add_labels(batch, {article_id: row.label for row, article_id in zip(rows, ids, strict=True)})
        db.session.commit()
        report("Labels", len(rows))

    added = db.session.scalar(select(func.count(LabelEntry.id)).filter_by(import_id=batch.id)) or 0
    against = len(contradictions)
    held = (
        not confirmed and added > 0 and (against >= MANY or (against >= FEW and against > SHARE * repeated))
    )
    counts = {
        "new labels": added,
        "already there": len(sheet.rows) - added,
        "against earlier labels": against,
        "labelled two ways": len(sheet.conflicts),
        "unreadable rows": len(sheet.unreadable),
    }
    batch.summary = (
        ", ".join(f"{n:,} {what}" for what, n in counts.items() if n or what == "new labels") + "."
    )
    result = ImportReport(
        id=batch.id if added else None,
        held=held,
        added=added,
        summary=batch.summary,
        conflicts=sheet.conflicts + contradictions,
        unreadable=sheet.unreadable,
    )
    if held:
        batch.state = "held"
    else:
        imports.activate(batch)
    db.session.commit()
    return result


def _new_import(name: str, set_by: str) -> LabelImport:
    """An interrupted import of this file never counted, and the file may have changed since."""
    write_lock()
    interrupted = select(LabelImport.id).filter_by(name=name, set_by=set_by, state="loading")
    db.session.execute(delete(LabelEntry).where(LabelEntry.import_id.in_(interrupted)))
    db.session.execute(delete(LabelImport).where(LabelImport.id.in_(interrupted)))
    batch = LabelImport(name=name, state="loading", set_by=set_by)
    db.session.add(batch)
    db.session.flush()
    return batch


def _articles(rows: Sequence[LabelRow]) -> list[int]:
    linked = iter(articles_for_links([row.url for row in rows if row.url]))
    ids = [next(linked) if row.url else labels.article_for(None, row.title, row.text) for row in rows]
    for row, article_id in zip(rows, ids, strict=True):
        if row.title or row.text:  # undoing restores labels only, so stored text is never replaced
            filled = {
                "title": func.coalesce(Article.title, row.title),
                "text": func.coalesce(Article.text, row.text),
            }
            db.session.execute(update(Article).filter_by(id=article_id).values(filled))
    return ids


def _labels_now(ids: Sequence[int]) -> dict[int, str | None]:
    """The label that each article has, or that a corpus row with its link has."""
    articles = db.session.execute(
        select(Article.id, Article.link, Article.label).where(Article.id.in_(ids))
    ).all()
    same_link = Article.link.in_([a.link for a in articles if a.link]) & Article.label.is_not(None)
    by_link = dict(db.session.execute(select(Article.link, Article.label).where(same_link)).all())
    return {a.id: label for a in articles if (label := a.label or by_link.get(a.link))}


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
        for url, page in zip(urls, pages, strict=True):
            if page.text:
                statement = update(Article).filter_by(key=link_key(url))
                db.session.execute(
                    statement.values(title=func.coalesce(Article.title, page.title), text=page.text)
                )
        db.session.commit()
        report("Pages read", len(urls))
