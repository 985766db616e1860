"""Setting and withdrawing analysts' labels."""

from time import time

from sqlalchemy import update

from ml.errors import InputError
from server.database import db, insert_new, write_lock
from server.models.articles import Article
from server.models.labels import LabelEntry
from server.store import standing
from server.store.articles import articles_for_links, ids_by_key
from server.store.keys import digest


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


def keep_text(article_id: int, title: str | None, text: str | None) -> None:
    if given := {name: value for name, value in (("title", title), ("text", text)) if value}:
        db.session.execute(update(Article).where(Article.id == article_id).values(given))


def set_label(article_id: int, label: str, set_by: str) -> LabelEntry:
    entry = LabelEntry(article_id=article_id, label=label, set_by=set_by)
    db.session.add(entry)
    standing.refresh([article_id])
    return entry


def withdraw(entry: LabelEntry) -> None:
    write_lock()
    entry.withdrawn_at = entry.withdrawn_at or time()
    standing.refresh([entry.article_id])
