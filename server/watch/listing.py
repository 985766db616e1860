"""Watch's stories as people see them. Nothing here judges or writes."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from itertools import chain
from math import inf
from typing import Any

from sqlalchemy import ColumnElement, Select, exists, func, or_, select, true

from ml.schema.display import counted
from ml.schema.watch import LeftOut, WatchedSharer, WatchedStory
from ml.support.errors import InputError
from server.database.connection import chunks, db
from server.database.tables.watch import WatchGap, WatchLink, WatchStory
from server.watch import gaps, links, state, topics
from server.watch.links import Link
from server.watch.ranking import TIER_WIDTH, Tier
from server.watch.results import StoredResult
from server.watch.settings import DAY
from server.watch.sources import configured
from server.watch.visibility import UNNAMED, hidden

MOST_ALERTS = 1_000
_AT_ONCE = 500
_UNITS = {"s": 1, "m": 60, "h": 3_600, "d": DAY, "w": 7 * DAY}
_SPAN = re.compile(r"(\d{1,9}(?:\.\d{1,9})?) ?(s|m|h|d|w)(?:ec|econd|in|inute|our|r|ay|eek)?s?")
_STORIES = select(WatchStory, *links.COLUMNS).join(WatchLink).where(WatchLink.rank.is_not(None))
_ORDER = (WatchLink.rank.desc(), WatchLink.last_at.desc())


def seconds_in(span: str) -> float:
    if match := _SPAN.fullmatch(span.strip().lower()):
        return float(match[1]) * _UNITS[match[2]]
    raise InputError("Give a length of time as a number and a unit, such as 30m, 24h or 7d.")


@dataclass(frozen=True)
class Filter:
    since: str = "24h"  # shared within this time
    topic: str | None = None  # with None the owner's topics apply; "" stands for all stories
    dismissed: bool = False
    listed_after: datetime | None = None

    def keys(self, *also: ColumnElement[bool], lowest: Tier = Tier.CLEARED) -> Select[str]:
        of_story = [*also] if self.dismissed else [*also, ~WatchStory.dismissed]
        if self.topic != "":
            of_story.append(_about(self.topic))
        keys = select(WatchLink.key)
        if self.listed_after:
            after = self.listed_after.timestamp() + gaps.SAME_INSTANT  # a browser rounds it to milliseconds
            keys = keys.where(WatchLink.key.in_(select(WatchStory.link).where(WatchStory.listed_at > after)))
        return keys.where(
            WatchLink.rank >= (lowest - 1) * TIER_WIDTH,
            WatchLink.last_at >= state.corrected_time() - seconds_in(self.since),
            exists().where(WatchStory.link == WatchLink.key, *of_story),
        )


def most_pressing(wanted: Filter, limit: int | None = None) -> Iterator[WatchedStory]:
    keys = db.session.scalars(wanted.keys().order_by(*_ORDER).limit(limit)).all()
    # A day has tens of thousands, so they are unpacked only as they are asked for.
    parts = (_STORIES.where(WatchLink.key.in_(chunk)).order_by(*_ORDER) for chunk in chunks(keys, _AT_ONCE))
    return chain.from_iterable(map(_stories, parts))


def count(keys: Select[str], most: int = 1_000) -> int:
    return db.session.scalar(select(func.count()).select_from(keys.limit(most).subquery())) or 0


def outside_topics(wanted: Filter) -> LeftOut | None:
    """What the owner's topics keep off this list, if they apply to it."""
    if wanted.topic is not None or not configured.topics():
        return None
    unfiltered, others = replace(wanted, topic=""), ~_about(None)
    stories, alerts = (count(unfiltered.keys(others, lowest=tier)) for tier in (Tier.CLEARED, Tier.ALERT))
    summary = f"Only stories about your topics ({', '.join(configured.topics())}) are listed and alerted."
    if stories:
        more = " or more" if stories == 1_000 else ""
        silenced = f", of which {alerts:,} would give an alert" if alerts else ""
        summary += f" That leaves out {counted(stories, 'story', 'stories')}{more}{silenced}."
    return LeftOut(stories=stories, alerts=alerts, summary=summary)


def latest_listing() -> datetime | None:
    latest = db.session.scalar(select(func.max(WatchStory.listed_at)))
    return _moment(latest) if latest else None


def alerted(key: str | None = None) -> list[WatchedStory]:
    """The stories that have given an alert and still deserve it, the newest first."""
    standing = (WatchStory.flagged_at.is_not(None), WatchLink.tier == Tier.ALERT, ~WatchStory.dismissed)
    query = _STORIES.where(*standing, _about(None), WatchStory.link == key if key else true())
    return _stories(query.order_by(WatchStory.flagged_at.desc()).limit(MOST_ALERTS))


def one(key: str) -> WatchedStory | None:
    return next(iter(_stories(_STORIES.where(WatchStory.link == key))), None)


def _about(topic: str | None) -> ColumnElement[bool]:
    if topic is not None:
        return topics.is_about(topic, as_typed=True) if topic.strip() else true()
    saved = configured.topics()
    return or_(*map(topics.is_about, saved)) if saved else true()


def _stories(query: Select[*tuple[Any, ...]]) -> list[WatchedStory]:
    rows = db.session.execute(query.execution_options(populate_existing=True)).all()
    results = [StoredResult.unpack(row[0].result) for row in rows]
    left_out = hidden({sharer.account for result in results for sharer in result.sharers})
    missed = gaps.newest_first()
    for result in results:
        result.keep_sharers(lambda sharer: sharer.account not in left_out)
    return [_shown(row[0], Link(*row[1:]), result, missed) for row, result in zip(rows, results, strict=True)]


def _moment(seconds: float) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)


def _shown(story: WatchStory, link: Link, result: StoredResult, missed: Sequence[WatchGap]) -> WatchedStory:
    times = [sharer.created_at.timestamp() for sharer in result.sharers if sharer.created_at]
    in_doubt = bool(result.sharers) and gaps.may_hide_earlier_posts(link, times, missed)
    notes = [*result.notes, *_why_unnamed(result.sharers)]
    if in_doubt:
        notes.append("Watch missed part of the stream, so these may not be its first posts.")
    last_gap = max((gap.start for gap in missed), default=-inf)
    # Its key may have changed since the result was stored.
    shown = {"id": link.key, "sharers": _presentable(result.sharers, last_gap), "notes": notes}
    return WatchedStory(
        **dict(result) | shown,
        first_seen=_moment(link.first_at),
        last_seen=_moment(link.last_at),
        listed_at=_moment(story.listed_at),
        posts=link.posts,
        reposts=link.reposts,
        reach=_reach(link),
        spread=[(_moment(at), int(total)) for at, total in link.points],
        found_by=link.found_by,
        first_posts_known=not in_doubt,
        alerted=story.flagged_at is not None and link.tier == Tier.ALERT,
        label=story.label,
        dismissed=story.dismissed,
        case=story.case_id,
    )


def _why_unnamed(sharers: Sequence[WatchedSharer]) -> Iterator[str]:
    unnamed = {sharer.account for sharer in sharers if not sharer.named}
    undiscoverable = sum(account.startswith(UNNAMED) for account in unnamed)
    if waiting := len(unnamed) - undiscoverable:
        yield f"{counted(waiting, 'account')} cannot be named until Bluesky confirms that they are public."
    if undiscoverable:
        yield f"{counted(undiscoverable, 'Mastodon account')} did not opt in to discovery, and went unnamed."


def _reach(link: Link) -> str:
    counts = [
        counted(number, word) for number, word in ((link.posts, "post"), (link.reposts, "repost")) if number
    ]
    return " and ".join(counts) or "No posts seen yet"


def _presentable(sharers: Sequence[WatchedSharer], last_gap: float) -> list[WatchedSharer]:
    """An unvetted account shows only that it posted. A post from before a gap may be gone, so has no text."""
    unnamed = dict.fromkeys(sharer.account for sharer in sharers if not sharer.named)
    stand_ins = {account: f"unnamed:{number}" for number, account in enumerate(unnamed, 1)}
    shown = []
    for sharer in sharers:
        if not sharer.named:
            shown.append(
                WatchedSharer(account=stand_ins[sharer.account], named=False, created_at=sharer.created_at)
            )
            continue
        sharer.acts_with = [stand_ins.get(other, other) for other in sharer.acts_with]
        if sharer.created_at and sharer.created_at.timestamp() < last_gap + gaps.SAME_INSTANT:
            sharer.text = ""
        shown.append(sharer)
    return shown
