"""Setting, finding and withdrawing analysts' labels."""

from collections import defaultdict
from collections.abc import Collection
from time import time
from typing import Any

from sqlalchemy import ColumnElement, case, func, or_, select, update

from ml.inputs.urls import valid_url
from ml.support.errors import InputError
from server.database.connection import db, insert_new, write_lock
from server.database.tables.articles import Article
from server.database.tables.labels import LabelEntry, LabelImport
from server.store import label_words, rulings
from server.store.articles import articles_for_links, ids_by_key
from server.store.expected import require_state
from server.store.keys import digest, link_key
from server.store.label_words import Words

UNLABELLED = "none"
_OPENING_CHARS = 200


def text_key(words: Words) -> str:
    return digest(f"{words.title or ''}\0{words.text or ''}")[:32]


def article_for(url: str | None, words: Words) -> int:
    """The article that an analyst means: a link's, or else that of these very words."""
    if url:
        return articles_for_links([url])[0]
    if not any(words):
        raise InputError("A label needs a url, a title or a text.")
    write_lock()
    key = text_key(words)
    insert_new(Article, [{"key": key, "story": key}])
    return ids_by_key([key])[key]


def present_label(url: str | None, words: Words) -> tuple[str, str | None]:
    """A story's label and its ground. An analyst's holds for every stored row with that link."""
    story = Article.link == link_key(url) if url else Article.key == text_key(words)
    query = select(Article.label, Article.ground).where(story, Article.label.is_not(None))
    found = db.session.execute(query.order_by(Article.ground, Article.id).limit(1)).first()
    return (found.label, found.ground) if found else (UNLABELLED, None)


def set_label(url: str | None, words: Words, label: str, set_by: str, expected: str | None = None) -> int:
    article_id = article_for(url, words)
    require_state("The story's label", present_label(url, words)[0], expected)
    kept, _ = label_words.words_to_keep({article_id: words})
    entry = LabelEntry(article_id=article_id, label=label, set_by=set_by, **kept[article_id]._asdict())
    db.session.add(entry)
    label_words.apply_to_articles([article_id])
    return entry.id


def withdraw(entry: LabelEntry) -> None:
    """A sheet may be imported every week, so the same label in other imports is withdrawn too."""
    write_lock()
    same: ColumnElement[bool] = LabelEntry.id == entry.id
    if entry.import_id is not None:
        same = LabelEntry.import_id.is_not(None) & (LabelEntry.label == entry.label)
    standing = update(LabelEntry).filter_by(article_id=entry.article_id, withdrawn_at=None)
    db.session.execute(standing.where(same).values(withdrawn_at=time()))
    label_words.apply_to_articles([entry.article_id])


def histories(article_ids: Collection[int]) -> dict[int, list[Any]]:
    """Each article's labels, oldest first, with the name and state of the import that brought each."""
    entry = (LabelEntry.article_id, LabelEntry.label, LabelEntry.set_by, LabelEntry.withdrawn_at)
    query = select(*entry, LabelImport.name, LabelImport.state).outerjoin(LabelImport)
    found = defaultdict(list)
    for row in db.session.execute(
        query.where(LabelEntry.article_id.in_(article_ids)).order_by(LabelEntry.id)
    ):
        found[row.article_id].append(row)
    return found


def recent(url: str | None = None, limit: int = 100) -> list[dict[str, Any]]:
    """Newest first: all of one link's labels, or else those set one by one."""
    return _listing(Article.link == link_key(url) if url else LabelEntry.import_id.is_(None), limit=limit)


def search(text: str, limit: int = 100, before: int | None = None) -> list[dict[str, Any]]:
    """Labels whose story, author or import has this text, newest first, below the id `before`."""
    text = text.replace("\0", "").strip()
    which = [or_(LabelImport.id.is_(None), LabelImport.state == "active")]
    if text:
        pasted = case((Article.url.is_(None), LabelEntry.text))
        places = (Article.url, Article.title, LabelEntry.title, pasted, LabelEntry.set_by, LabelImport.name)
        same_link = [Article.link == link_key(text)] if valid_url(text) else []
        which.append(or_(*same_link, *(place.icontains(text, autoescape=True) for place in places)))
    if before is not None:
        which.append(LabelEntry.id < before)
    return _listing(*which, limit=limit)


def _listing(*which: ColumnElement[bool], limit: int) -> list[dict[str, Any]]:
    entry = (LabelEntry.id, LabelEntry.label, LabelEntry.set_by, LabelEntry.set_at, LabelEntry.withdrawn_at)
    origin = (LabelEntry.import_id, LabelImport.name.label("import_name"), LabelImport.state)
    opening = case((Article.url.is_(None), func.substr(LabelEntry.text, 1, _OPENING_CHARS)))
    title = func.coalesce(Article.title, case((Article.url.is_(None), LabelEntry.title)), opening)
    query = select(*entry, *origin, LabelEntry.article_id, Article.url, title.label("title"))
    query = query.join_from(LabelEntry, Article).outerjoin(LabelImport).where(*which)
    rows = db.session.execute(query.order_by(LabelEntry.id.desc()).limit(limit)).all()
    latest = _latest_entries({row.article_id for row in rows})
    return [row._asdict() | {"state": _state(row, latest)} for row in rows]


def _latest_entries(article_ids: Collection[int]) -> set[int]:
    """The entries in force. An analyst's label of a link outranks a corpus's."""
    counting = rulings.COUNTING.with_only_columns(LabelEntry.article_id, LabelEntry.id)
    counting = counting.where(
        Article.id.in_(article_ids), or_(Article.corpus.is_(None), Article.ground == "corpus")
    )
    return set(dict(db.session.execute(counting).all()).values())


def _state(row: Any, latest: set[int]) -> str:
    if row.withdrawn_at:
        return "withdrawn"
    if row.state not in (None, "active"):
        return "inactive"
    return "current" if row.id in latest else "superseded"
