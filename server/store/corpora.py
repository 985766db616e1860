"""Importing a corpus in short steps. Its labels count only once all of it is in."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Protocol

from sqlalchemy import func, select, update

from ml.accounts.shares import ShareFilter
from ml.corpora.folder import CorpusArticle, CorpusEngagement, to_story
from ml.schema.inputs import AccountInput
from ml.support.errors import InputError
from server.database.connection import chunks, db, insert_new, write_lock
from server.database.tables.accounts import Account
from server.database.tables.articles import Article, Engagement
from server.database.tables.labels import LabelImport
from server.store import imports, tallies
from server.store.accounts import save_accounts
from server.store.articles import ids_by_key, save_engagements
from server.store.imports import Report
from server.store.keys import corpus_key, link_key, story_key
from server.store.shares import mark_refused


class CorpusRows(Protocol):
    name: str

    def articles(self) -> Iterable[CorpusArticle]: ...
    def engagements(self) -> Iterable[CorpusEngagement]: ...
    def accounts(self) -> Iterable[AccountInput]: ...


@dataclass
class Imported:
    article_ids: dict[str, int]  # by the corpus's own ids
    added: dict[str, int]
    orphans: int

    def __str__(self) -> str:
        added = ", ".join(f"{count:,} {name}" for name, count in self.added.items())
        orphans = f" Left out {self.orphans:,} engagements of articles that it lacks." if self.orphans else ""
        return f"Added {added}.{orphans}"


def import_corpus(corpus: CorpusRows, set_by: str, report: Report) -> Imported:
    before = _sizes()
    batch, unfinished = imports.begin(f"Corpus {corpus.name}", set_by)
    ids: dict[str, int] = {}
    for articles in chunks(corpus.articles(), 500):
        ids |= _save_articles(corpus.name, articles, batch, unfinished)
        _step(report, "Articles", len(articles))
    for accounts in chunks(corpus.accounts()):
        save_accounts(accounts, seen_at=0)  # undated, so any live sighting of a handle wins
        _step(report, "Accounts", len(accounts))
    orphans, share_filter = 0, ShareFilter[int]()
    for engagements in chunks(corpus.engagements(), 20_000):
        pairs = [(ids[e.article_id], e) for e in engagements if e.article_id in ids]
        orphans += len(engagements) - len(pairs)
        save_engagements(pairs, share_filter=share_filter)
        _step(report, "Engagements", len(engagements))
    write_lock()
    mark_refused(db.session.connection(), share_filter)
    db.session.commit()

    comparison = imports.compare(batch)
    added = {name: size - before[name] for name, size in _sizes().items()}
    added = {"articles": added.pop("articles"), "labels": comparison.new, **added}
    imported = Imported(ids, added, orphans)
    batch.summary = str(imported)
    held = comparison.is_suspect(corpus=True)
    import_id = imports.finish(batch, comparison, held, also=ids.values())
    if held:
        raise InputError(imports.held_message(import_id))
    while done := tallies.recount_some():
        report("Track records", done)
    return imported


def _step(report: Report, stage: str, rows: int) -> None:
    db.session.commit()
    report(stage, rows)


def _sizes() -> dict[str, int]:
    tables = {"articles": Article, "engagements": Engagement, "accounts": Account}
    return {name: db.session.scalar(select(func.count()).select_from(t)) or 0 for name, t in tables.items()}


def _save_articles(
    corpus: str, articles: list[CorpusArticle], batch: LabelImport, unfinished: set[int]
) -> dict[str, int]:
    write_lock()
    stories = [(corpus_key(corpus, a.id), to_story(corpus, a)) for a in articles]
    rows = {
        key: {
            "key": key,
            "corpus": corpus,
            "link": s.url and link_key(s.url),
            "story": story_key(s.story),
            "site": s.site,
            "url": s.url,
            "published": s.published,
            "title": s.title,
            "text": s.text,
        }
        for key, s in stories
    }
    insert_new(Article, list(rows.values()))
    ids = ids_by_key(list(rows))
    if mended := [row | {"id": ids[key]} for key, row in rows.items() if ids[key] in unfinished]:
        db.session.execute(update(Article), mended)
    columns = select(Article.id, Article.url, Article.title, Article.text)
    stored = {
        id_: content for id_, *content in db.session.execute(columns.where(Article.id.in_(ids.values())))
    }
    for key, s in stories:
        if stored[ids[key]] != [s.url, s.title, s.text]:
            raise InputError(
                f'Corpus "{corpus}" already has a different article with the id "{s.id}". '
                "If this is another corpus, import it under its own --name."
            )
    labels = {ids[key]: s.label for key, s in stories if s.label}
    imports.add_labels(batch, labels)
    return {s.id: ids[key] for key, s in stories}
