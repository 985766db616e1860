"""Setting and withdrawing analysts' labels."""

from time import time
from typing import Any

from sqlalchemy import func, select, update

from ml.errors import InputError
from server.database.connection import db, insert_new, write_lock
from server.database.tables.articles import Article
from server.database.tables.labels import LabelEntry
from server.store import rulings
from server.store.articles import articles_for_links, ids_by_key
from server.store.keys import digest, link_key


def article_for(url: str | None, title: str | None, text: str | None) -> int:
    """The article that an analyst means, holding the text that they gave for training."""
    if url:
        [article_id] = articles_for_links([url])
    elif (title or "").strip() or (text or "").strip():
        write_lock()
        key = digest(f"{title or ''}\0{text or ''}")[:32]
        insert_new(Article, [{"key": key, "story": key}])
        article_id = ids_by_key([key])[key]
    else:
        raise InputError("A label needs a url, a title or a text.")
    keep_text(article_id, title, text)
    return article_id


def keep_text(article_id: int, title: str | None, text: str | None, replace: bool = True) -> None:
    """The fuller text stays, so that a stub or a slip never replaces an article that training needs."""
    for column, value in ((Article.title, title), (Article.text, text)):
        if value:
            shorter = func.length(func.coalesce(column, "")) < (len(value) if replace else 1)
            db.session.execute(
                update(Article).where(Article.id == article_id, shorter).values({column: value})
            )


def recent(url: str | None = None, limit: int = 100) -> list[dict[str, Any]]:
    """Labels with who set them, newest first: all of one link's, or else those set one by one."""
    entry = (LabelEntry.id, LabelEntry.label, LabelEntry.set_by, LabelEntry.set_at, LabelEntry.withdrawn_at)
    query = select(*entry, LabelEntry.import_id, Article.url, Article.title).join(Article)
    query = query.where(Article.link == link_key(url) if url else LabelEntry.import_id.is_(None))
    return [row._asdict() for row in db.session.execute(query.order_by(LabelEntry.id.desc()).limit(limit))]


def set_label(article_id: int, label: str, set_by: str) -> LabelEntry:
    entry = LabelEntry(article_id=article_id, label=label, set_by=set_by)
    db.session.add(entry)
    rulings.refresh([article_id])
    return entry


def withdraw(entry: LabelEntry) -> None:
    write_lock()
    entry.withdrawn_at = entry.withdrawn_at or time()
    rulings.refresh([entry.article_id])
