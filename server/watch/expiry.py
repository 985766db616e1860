"""Deleting what is old, and keeping under the disk cap. Each step commits, to let other writers in."""

from collections.abc import Sequence
from time import monotonic
from typing import Any

from sqlalchemy import ColumnElement, Select, case, delete, func, select, text

from server.database.connection import Base, db, write_lock
from server.database.tables.watch import WatchAccount, WatchGap, WatchLink, WatchPost, WatchState, WatchStory
from server.store import seen_links
from server.watch import removal, state
from server.watch.settings import DAY, WatchSettings, watch_settings
from server.watch.visibility import HIDES

UNSPREAD_KEPT = 2 * DAY
EVERY = 600  # seconds
_LONGEST_STEP = 6 * 3_600
_FULL = 0.9  # of the cap; the rest allows for the database's log and for error in the estimate
_TRIM_TO = 0.8
_AT_ONCE = 1_000
_SAMPLE = 200
_PAGE_FILL_FACTOR = 1.5  # pages that fill in random order are about two thirds full
# What a row takes beyond its own values: its index entries, and for a story the copies of its first posts.
_OVERHEAD: dict[type[Base], int] = {WatchLink: 150, WatchPost: 250, WatchStory: 300, WatchAccount: 50}
_BYTES_FOR_A_SHARER = 900

_UNSPREAD: Any = text("NOT is_story")  # SQLite uses a partial index only if the query spells it alike
_CHECKED = WatchLink.rank.is_not(None)
_UNCHECKED = WatchLink.due_at.is_not(None) & WatchLink.rank.is_(None)
_EXTRA_FOR_FLAGGED = case((WatchLink.verdict == "likely_false", 2 * DAY), else_=0)


class Expiry:
    def __init__(self) -> None:
        self._next_at = 0.0

    def step(self) -> None:
        now, settings = state.current(), watch_settings()
        if now is None:
            return
        is_due = monotonic() >= self._next_at and abs(state.corrected_time() - now.tidied_at) > EVERY
        if is_due or now.bytes_used > settings.disk_cap * _FULL:
            clock = _trusted_time(now, _LONGEST_STEP if is_due else 0)
            # While the stream catches up, old posts are still gathering their next ones.
            lag = now.behind if now.on and now.with_stream else 0
            self._next_at = monotonic() + EVERY if is_due else self._next_at
            is_ours = state.change(WatchState.tidied_at == now.tidied_at, tidied_at=max(clock, now.tidied_at))
            db.session.commit()
            if is_ours:
                expire(settings, clock - lag)


def _trusted_time(now: WatchState, step: float) -> float:
    """Deleting is final, so a leap of the clock is believed only gradually, unless the stream confirms it."""
    by_the_clock = state.corrected_time()
    return min(by_the_clock, max((now.tidied_at or by_the_clock) + step, now.stream_time or 0))


def expire(settings: WatchSettings, clock: float) -> None:
    kept_from = clock - settings.watch_keep_days * DAY
    _forget_links(_UNSPREAD, WatchLink.last_at < max(clock - UNSPREAD_KEPT, kept_from))
    for stories in (_CHECKED, _UNCHECKED):
        _forget_links(stories, WatchLink.last_at < kept_from)
    _trim_records(settings.disk_cap, kept_from)
    db.session.execute(delete(WatchAccount).where(~HIDES, WatchAccount.vetted_until < kept_from))
    db.session.execute(delete(WatchGap).where(WatchGap.end < kept_from))
    db.session.commit()
    sizes = _sizes()
    if sum(sizes.values()) > settings.disk_cap * _FULL:
        sizes = _make_room(sizes, int(settings.disk_cap * _TRIM_TO))
    state.change(bytes_used=sum(sizes.values()))
    db.session.commit()


def _make_room(sizes: dict[str, int], room: int) -> dict[str, int]:
    """The largest part gives up its oldest rows, so that none of the three starves the others."""
    exhausted: set[str] = set()
    while (excess := sum(sizes.values()) - room) > 0 and (parts := sizes.keys() - exhausted):
        part = max(parts, key=sizes.__getitem__)
        share = min(excess / max(sizes[part], 1) + 0.02, 0.25)
        if part == "records":
            removed = _trim_records(int(sizes[part] * (1 - share)))
        elif part == "unspread":
            most = int((_count(WatchLink) - _count(WatchStory)) * share) + 1
            removed = _forget_links(_UNSPREAD, most=most) or _forget_links(_UNCHECKED, most=most)
        else:
            most = int(_count(WatchStory) * share) + 1
            removed = _forget_links(_CHECKED, most=most, age=WatchLink.last_at + _EXTRA_FOR_FLAGGED)
        if not removed:
            exhausted.add(part)  # only labelled stories are left
        sizes = _sizes()
    return sizes


def _forget_links(*which: ColumnElement[bool], most: int = 10**9, age: Any = WatchLink.last_at) -> int:
    """The longest silent first. Returns how many went."""
    oldest = select(WatchLink.key).where(*which, ~removal.IS_LABELLED).order_by(age)
    removed = 0
    while keys := db.session.scalars(oldest.limit(min(_AT_ONCE, most - removed))).all():
        write_lock()
        still = db.session.scalars(select(WatchLink.key).where(WatchLink.key.in_(keys), *which)).all()
        removal.forget_links(still)
        db.session.commit()
        removed += len(keys)
    return removed


def _trim_records(size: int, before: float = 0) -> int:
    removed = 0
    while step := seen_links.trim(size, before):
        db.session.commit()
        removed += step
    db.session.commit()
    return removed


def _count(model: type[Base], *which: ColumnElement[bool]) -> int:
    return db.session.scalar(select(func.count()).select_from(model).where(*which)) or 0


def _row_bytes(model: type[Base], *which: ColumnElement[bool]) -> float:
    """From a sample. Keys are digests, so the first rows are as good as random ones."""
    table = Base.metadata.tables[model.__tablename__]
    sample: Select[Any] = select(table).where(*which).order_by(*table.primary_key).limit(_SAMPLE)
    rows: Sequence[Any] = db.session.execute(sample).all()
    values = sum(len(v if isinstance(v, bytes) else str(v).encode()) for row in rows for v in row if v)
    return values / max(len(rows), 1) * _PAGE_FILL_FACTOR + _OVERHEAD[model]


def _sizes() -> dict[str, int]:
    """Estimated from the rows, as a database's own size includes other data and space that is free again."""
    in_a_story = WatchPost.link.in_(select(WatchLink.key).where(_CHECKED))
    stories, their_posts = _count(WatchStory), _count(WatchPost, in_a_story)
    link, post = _row_bytes(WatchLink), _row_bytes(WatchPost)
    return {
        "records": seen_links.bytes_used(),
        "unspread": int((_count(WatchLink) - stories) * link + (_count(WatchPost) - their_posts) * post),
        "stories": int(
            stories * (_row_bytes(WatchLink, _CHECKED) + _row_bytes(WatchStory))
            + their_posts * (post + _BYTES_FOR_A_SHARER)
            + _count(WatchAccount) * _row_bytes(WatchAccount)
        ),
    }
