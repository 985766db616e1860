"""A link's counts and rank. Read, change and save them under the write lock."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, fields
from operator import attrgetter
from time import time
from typing import Any

from sqlalchemy import ColumnElement, bindparam, select, update

from server.database.connection import chunks, db, upsert
from server.database.tables.watch import Staleness, WatchLink, WatchStory
from server.watch import ranking

FIRST_CHECK_AT = 3  # accounts
FIRST_POSTS = 10
_POINTS_APART = 1 / 8  # of a link's age, so that a month of spread takes under a hundred points


@dataclass(slots=True)
class Link:
    """A row of `watch_links`. The stream changes thousands a second, which is too many for the ORM."""

    key: str
    url: str | None
    first_at: float
    last_at: float
    posts: int = 0
    reposts: int = 0
    spread: list[list[float]] | None = None  # [time, running total]; None while that is one point
    full: bool = False
    is_story: bool = False
    moved_to: str | None = None
    found_by: str | None = None
    due_at: float | None = None
    claimed_until: float = 0
    verdict: str | None = None
    risk: float | None = None
    tier: int | None = None
    heat: float = 0

    @property
    def reach(self) -> int:
        return self.posts + self.reposts

    @property
    def rank(self) -> float | None:
        """None until it has been checked."""
        return None if self.tier is None else ranking.rank(self.tier, self.heat, self.risk)

    @property
    def points(self) -> list[list[float]]:
        return self.spread or [[round(self.first_at, 1), self.reach]]

    def count(self, at: float, posts: int = 0, reposts: int = 0) -> None:
        points = self.points if self.reach else []
        self.posts, self.reposts = self.posts + posts, self.reposts + reposts
        self.first_at, self.last_at = min(self.first_at, at), max(self.last_at, at)
        if (added := posts + reposts) >= 0:  # a feed's item, with no posts, counts as half of one
            self.heat = ranking.combined(self.heat, ranking.heat_of(added or 0.5, at))
        if len(points) > 1 and self.last_at - points[-2][0] <= max(
            1, (self.last_at - self.first_at) * _POINTS_APART
        ):
            points.pop()
        self.spread = [*points, [round(self.last_at, 1), self.reach]] if points else None

    def ask_for_check(self) -> None:
        self.is_story, self.due_at = True, time()


_FIELDS = [field.name for field in fields(Link)]
COLUMNS = [getattr(WatchLink, name) for name in _FIELDS]
_BY_KEY = select(*COLUMNS).where(WatchLink.key.in_(bindparam("keys")))
_SAVED = (*_FIELDS, "rank")
_values_of = attrgetter(*_SAVED)


def load(keys: Collection[str]) -> dict[str, Link]:
    execute = db.session.connection().execute
    rows = (row for chunk in chunks(keys) for row in execute(_BY_KEY, {"keys": chunk}).all())
    return {row[0]: Link(*row) for row in rows}


def load_followed(keys: Collection[str]) -> dict[str, Link]:
    """Like `load`, but a link that redirects gives the link of the page that it leads to."""
    found = load(keys)
    found |= load({link.moved_to for link in found.values() if link.moved_to} - found.keys())
    return {key: found.get(link.moved_to or key, link) for key, link in found.items()}


def mark_stale(*which: ColumnElement[bool], most: int, by: Any = WatchLink.rank) -> None:
    """Have the top `most` of these stories judged again."""
    top = select(WatchLink.key).where(WatchLink.rank.is_not(None), *which).order_by(by.desc()).limit(most)
    fresh = (WatchStory.link.in_(top), WatchStory.stale.is_(None))
    db.session.connection().execute(update(WatchStory).where(*fresh).values(stale=Staleness.EVIDENCE))


def save(links: Iterable[Link]) -> None:
    rows = {link.key: dict(zip(_SAVED, _values_of(link), strict=True)) for link in links}
    if rows:
        insert = upsert(WatchLink)
        changes = {name: insert.excluded[name] for name in _SAVED[1:]}
        statement = insert.on_conflict_do_update(index_elements=["key"], set_=changes)
        db.session.connection().execute(statement, list(rows.values()))
