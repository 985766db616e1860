"""The texts of stories that people have ruled on, indexed so that a copy finds its original."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from itertools import chain
from typing import Any

from sqlalchemy import Row, bindparam, delete, select

from ml.claims.copies.minhash import FEWEST_SHARED, KEPT_MARKS, SOUGHT_MARKS, marks
from ml.claims.copies.story_text import StoryText
from ml.inputs.normalise import clean_text
from server.database.connection import chunks, db, insert_new
from server.database.tables.articles import Article
from server.database.tables.evidence import CopyMark

CANDIDATES = 4
_CROWDED = 25  # a mark that this many stories share is boilerplate, and would slow every look-up
_HOLDERS = select(CopyMark.mark, CopyMark.article_id).where(CopyMark.mark.in_(bindparam("marks")))
_ANY = select(CopyMark.mark).limit(1)
_STORIES = select(
    Article.id, Article.url, Article.title, Article.text, Article.published, Article.label, Article.ground
).where(Article.id.in_(bindparam("ids")))


def reindex(article_ids: Collection[int], ruled: Collection[int]) -> None:
    """Of these articles, only the `ruled` ones are to be found, by the text that they have now."""
    stored = defaultdict(set)
    for mark, article_id in db.session.connection().execute(
        select(CopyMark.mark, CopyMark.article_id).where(CopyMark.article_id.in_(article_ids))
    ):
        stored[article_id].add(mark)
    wanted = {story.id: set(marks(text_of(story).body, KEPT_MARKS)) for story in _stories(ruled)}
    changed = [key for key in {*stored, *wanted} if stored.get(key, set()) != wanted.get(key, set())]
    if not changed:
        return
    db.session.execute(delete(CopyMark).where(CopyMark.article_id.in_(changed)))
    new = [(mark, key) for key in sorted(changed) for mark in wanted.get(key, ())]
    crowd = Counter({mark: len(ids) for mark, ids in _holders({mark for mark, _ in new}).items()})
    rows = []
    for mark, key in new:
        crowd[mark] += 1
        if crowd[mark] <= _CROWDED:
            rows.append({"mark": mark, "article_id": key})
    insert_new(CopyMark, rows)


def are_indexed() -> bool:
    return db.session.connection().scalar(_ANY) is not None


def candidates(texts: Sequence[StoryText | None]) -> list[list[Row[Any]]]:
    """For each text, the ruled stories that share most marks with it."""
    sought = [marks(text.body, SOUGHT_MARKS) if text else [] for text in texts]
    holders = _holders(set(chain(*sought)))
    shared = [Counter(key for mark in own if mark in holders for key in holders[mark]) for own in sought]
    nearest = [
        [key for key, count in counts.most_common(CANDIDATES) if count >= FEWEST_SHARED] for counts in shared
    ]
    stories = {story.id: story for story in _stories(set(chain(*nearest)))}
    return [[stories[key] for key in keys if key in stories] for keys in nearest]


def text_of(story: Row[Any]) -> StoryText:
    return StoryText(clean_text(story.title or ""), clean_text(story.text or ""))


def _holders(sought: Collection[int]) -> dict[int, list[int]]:
    holders = defaultdict(list)
    for chunk in chunks(sought):
        for mark, article_id in db.session.connection().execute(_HOLDERS, {"marks": chunk}):
            holders[mark].append(article_id)
    return holders


def _stories(ids: Collection[int]) -> list[Row[Any]]:
    return [row for chunk in chunks(ids) for row in db.session.connection().execute(_STORIES, {"ids": chunk})]
