"""Watch's stories as people see them."""

import re
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from itertools import chain
from math import inf
from time import time
from typing import Any

from sqlalchemy import ColumnElement, Select, and_, exists, or_, select, true

from ml.schema.display import counted
from ml.schema.watch import WatchedSharer, WatchedStory
from ml.support.errors import InputError
from server.database.connection import chunks, db
from server.database.tables.watch import WatchGap, WatchLink, WatchStory
from server.watch import links
from server.watch.hidden import hidden
from server.watch.judging import analysts_labels, judge_story
from server.watch.links import Link
from server.watch.results import StoredResult, stems
from server.watch.settings import DAY
from server.watch.sources import chosen

ALERTS = 50
IN_DOUBT_AFTER_A_GAP = 2 * DAY  # a link that has been silent for longer is forgotten, and so counts as new

_SAME_INSTANT = 0.001  # posts that the stream stamps alike are stored a microsecond apart
_AT_ONCE = 500
_UNITS = {"s": 1, "m": 60, "h": 3_600, "d": DAY, "w": 7 * DAY}
_SPAN = re.compile(r"(\d{1,9}(?:\.\d{1,9})?) ?(s|m|h|d|w)(?:ec|econd|in|inute|our|r|ay|eek)?s?")
_FIRST_ACCOUNTS = re.compile(r"first (\d+) accounts")
_STORIES = select(WatchStory, *links.COLUMNS).join(WatchLink).where(WatchLink.rank.is_not(None))


def seconds_in(span: str) -> float:
    if match := _SPAN.fullmatch(span.strip().lower()):
        return float(match[1]) * _UNITS[match[2]]
    raise InputError("Give a length of time as a number and a unit, such as 30m, 24h or 7d.")


def most_pressing(
    since: str, limit: int | None, topic: str | None = None, dismissed: bool = False
) -> Iterator[WatchedStory]:
    """Those shared within that time. With no topic given, the owner's topics apply; "" stands for all."""
    wanted = [WatchStory.link == WatchLink.key, _about(topic), true() if dismissed else ~WatchStory.dismissed]
    recent = (WatchLink.rank.is_not(None), WatchLink.last_at >= time() - seconds_in(since))
    order = (WatchLink.rank.desc(), WatchLink.last_at.desc())
    keys = db.session.scalars(
        select(WatchLink.key).where(*recent, exists().where(*wanted)).order_by(*order).limit(limit)
    ).all()
    # A day has tens of thousands, so they are unpacked only as they are asked for.
    parts = (_STORIES.where(WatchLink.key.in_(chunk)).order_by(*order) for chunk in chunks(keys, _AT_ONCE))
    return chain.from_iterable(map(_stories, parts))


def flagged(key: str | None = None) -> list[WatchedStory]:
    """The stories that have an alert and still deserve it, the newest first."""
    alerted = (WatchStory.flagged_at.is_not(None), WatchLink.verdict == "likely_false", ~WatchStory.dismissed)
    query = _STORIES.where(*alerted, _about(None), WatchStory.link == key if key else true())
    return _stories(query.order_by(WatchStory.flagged_at.desc()).limit(ALERTS))


def one(key: str) -> WatchedStory | None:
    return next(iter(_stories(_STORIES.where(WatchStory.link == key))), None)


def _about(topic: str | None) -> ColumnElement[bool]:
    topics = [words for words in map(stems, chosen.topics() if topic is None else [topic]) if words]
    matches = [and_(*map(WatchStory.words.contains, words)) for words in topics]
    return or_(*matches) if matches else true()


def _stories(query: Select[*tuple[Any, ...]]) -> list[WatchedStory]:
    query = query.execution_options(populate_existing=True)
    rows = db.session.execute(query).all()
    # A label may have been set or withdrawn anywhere, and must show at once.
    labels = analysts_labels([row.key for row in rows])
    if relabelled := [row.key for row in rows if row[0].label != labels.get(row.key)]:
        for key in relabelled:
            judge_story(key)
        rows = db.session.execute(query).all()
    results = [StoredResult.unpack(row[0].result) for row in rows]
    left_out = hidden({sharer.account for result in results for sharer in result.sharers})
    gaps = db.session.scalars(select(WatchGap)).all()
    for result in results:
        result.keep_sharers(lambda sharer: sharer.account not in left_out)
    return [_shown(row[0], Link(*row[1:]), result, gaps) for row, result in zip(rows, results, strict=True)]


def _moment(seconds: float) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)


def _shown(story: WatchStory, link: Link, result: StoredResult, gaps: Sequence[WatchGap]) -> WatchedStory:
    times = [sharer.created_at.timestamp() for sharer in result.sharers if sharer.created_at]
    first_posts_end = max(times, default=inf) if link.full else inf
    in_doubt = bool(result.sharers) and any(
        gap.start + _SAME_INSTANT < first_posts_end and link.first_at < gap.end + IN_DOUBT_AFTER_A_GAP
        for gap in gaps
    )
    notes = []
    if in_doubt:
        notes.append("Watch missed part of the stream, so these may not be its first posts.")
        for signal in result.signals:
            signal.sentence = _FIRST_ACCOUNTS.sub(r"\1 accounts seen", signal.sentence)
    if unnamed := len({sharer.account for sharer in result.sharers if not sharer.named}):
        notes.append(
            f"{counted(unnamed, 'account')} cannot be named until Bluesky confirms that they are public."
        )
    heard_since = max((gap.start for gap in gaps), default=-inf)
    return WatchedStory(
        **dict(result) | {"sharers": _presentable(result.sharers, heard_since)},
        first_seen=_moment(link.first_at),
        last_seen=_moment(link.last_at),
        listed_at=_moment(story.listed_at),
        posts=link.posts,
        reposts=link.reposts,
        reach=_reach(link),
        spread=[(_moment(at), int(total)) for at, total in link.points],
        found_by=link.found_by,
        first_posts_known=not in_doubt,
        notes=notes,
        label=story.label,
        dismissed=story.dismissed,
    )


def _reach(link: Link) -> str:
    counts = [
        counted(number, word) for number, word in ((link.posts, "post"), (link.reposts, "repost")) if number
    ]
    return " and ".join(counts) or "No posts seen yet"


def _presentable(sharers: Sequence[WatchedSharer], heard_since: float) -> list[WatchedSharer]:
    """An unvetted account shows only its badge. A post from before a gap may be gone, so shows no text."""
    unnamed = dict.fromkeys(sharer.account for sharer in sharers if not sharer.named)
    stand_ins = {account: f"unnamed:{number}" for number, account in enumerate(unnamed, 1)}
    for sharer in sharers:
        sharer.acts_with = [stand_ins.get(other, other) for other in sharer.acts_with]
        if not sharer.named:
            sharer.account, sharer.handle, sharer.post_url = stand_ins[sharer.account], None, None
        if not sharer.named or (
            sharer.created_at and sharer.created_at.timestamp() < heard_since + _SAME_INSTANT
        ):
            sharer.text = ""
    return list(sharers)
