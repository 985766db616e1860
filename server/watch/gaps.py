"""Stretches of the stream that were missed and could not be replayed."""

from collections.abc import Iterable, Sequence
from math import inf

from sqlalchemy import delete, select, update

from server.database.connection import db, upsert
from server.database.tables.watch import WatchAccount, WatchGap
from server.watch import state
from server.watch.links import Link
from server.watch.settings import DAY
from server.watch.visibility import HIDES

SAME_INSTANT = 0.001  # posts that the stream stamps alike are stored a microsecond apart
_IN_DOUBT_AFTER = 2 * DAY  # a link that has been silent for longer is forgotten, and so counts as new


def record(start: float, end: float) -> None:
    end = max(start, end)
    gap = upsert(WatchGap).values(start=start, end=end)
    db.session.execute(gap.on_conflict_do_update(index_elements=["start"], set_={"end": end}))
    # Anyone may have opted out during the gap, so everyone is vetted again. Those known to hide stay hidden.
    db.session.execute(delete(WatchAccount).where(~HIDES))
    db.session.execute(update(WatchAccount).values(vetted_until=0))
    state.change(vetted_up_to=0)


def newest_first() -> Sequence[WatchGap]:
    return db.session.scalars(select(WatchGap).order_by(WatchGap.start.desc())).all()


def may_hide_earlier_posts(link: Link, post_times: Iterable[float], gaps: Sequence[WatchGap]) -> bool:
    first_posts_end = max(post_times, default=inf) if link.full else inf
    return any(
        gap.start + SAME_INSTANT < first_posts_end and link.first_at < gap.end + _IN_DOUBT_AFTER
        for gap in gaps
    )
