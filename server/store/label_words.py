"""An article shows the title and text that came with a label only while that label is in force.

An article that has words of its own, from a corpus or from reading its page, keeps them.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from sqlalchemy import select, update

from server.database.connection import chunks, db, write_lock
from server.database.tables.articles import Article
from server.database.tables.labels import LabelEntry
from server.store import rulings

STUB_CHARS = 150  # a note or a slip, and too short to train on


class Words(NamedTuple):
    title: str | None = None
    text: str | None = None

    @classmethod
    def given(cls, title: str | None, text: str | None) -> "Words":
        """Blank ones are none."""
        return cls(*(part if part and part.strip() else None for part in (title, text)))


@dataclass
class _Stored:
    shown: Words
    given: list[Words] = field(default_factory=list)  # by any of its labels
    counting: list[Words] = field(default_factory=list)  # oldest first

    @property
    def own(self) -> Words:
        title, text = self.shown
        return Words(
            None if any(title == words.title for words in self.given) else title,
            None if any(text == words.text for words in self.given) else text,
        )

    def chosen(self, *more: Words) -> Words:
        """The newest words, by when each was first given. A stub never replaces a text."""
        counting, own = [*self.counting, *more], self.own
        titles = list(dict.fromkeys(words.title for words in counting if words.title))
        texts = list(dict.fromkeys(words.text for words in counting if words.text))
        texts = [text for text in texts if len(text) >= STUB_CHARS] or texts
        return Words(own.title or next(reversed(titles), None), own.text or next(reversed(texts), None))


def _stored(ids: Collection[int]) -> dict[int, _Stored]:
    articles = select(Article.id, Article.title, Article.text)
    found = db.session.execute(articles.where(Article.id.in_(ids), Article.corpus.is_(None)))
    stored = {article_id: _Stored(Words(title, text)) for article_id, title, text in found}
    ours = LabelEntry.article_id.in_(stored)
    counting = set(db.session.scalars(rulings.COUNTING.with_only_columns(LabelEntry.id).where(ours)))
    entries = select(LabelEntry.id, LabelEntry.article_id, LabelEntry.title, LabelEntry.text).where(ours)
    for entry_id, article_id, title, text in db.session.execute(entries.order_by(LabelEntry.id)):
        stored[article_id].given.append(Words(title, text))
        if entry_id in counting:
            stored[article_id].counting.append(Words(title, text))
    return stored


def words_to_keep(words: Mapping[int, Words]) -> tuple[dict[int, Words], set[int]]:
    """What new labels should keep of these words, and the articles whose words that would change."""
    kept, changing = defaultdict[int, Words](Words), set()
    for article_id, stored in _stored([id_ for id_, given in words.items() if any(given)]).items():
        # The article's own words are left out, or withdrawing the label would take them along.
        pairs = zip(words[article_id], stored.own, strict=True)
        kept[article_id] = Words(*(None if given == own else given for given, own in pairs))
        if stored.chosen(kept[article_id]) != stored.chosen():
            changing.add(article_id)
    return kept, changing


def apply_to_articles(article_ids: Iterable[int]) -> None:
    """Call after labels of these articles start or stop counting."""
    write_lock()
    db.session.flush()
    for chunk in chunks(article_ids, 500):
        changes = [
            {"id": article_id, **chosen._asdict()}
            for article_id, stored in _stored(chunk).items()
            if (chosen := stored.chosen()) != stored.shown
        ]
        if changes:
            db.session.execute(update(Article), changes)
        rulings.refresh(chunk)


def add_page(article_id: int, page: Words) -> None:
    """Give the labels that count the page that was read for them, so that it goes when they do."""
    write_lock()
    counting = rulings.COUNTING.with_only_columns(LabelEntry).where(LabelEntry.article_id == article_id)
    entries = db.session.scalars(counting).all()
    kept = words_to_keep({article_id: page})[0][article_id]
    has_title = any(entry.title for entry in entries)
    # A stub that no label holds any more would pass for the article's own text.
    shown = update(Article).where(Article.id == article_id)
    db.session.execute(shown.where(Article.text.in_([e.text for e in entries if e.text])).values(text=None))
    for entry in entries:
        entry.title, entry.text = entry.title if has_title else kept.title, kept.text
    apply_to_articles([article_id])
