"""Judging stories again, on their stored pages, when their evidence has changed. It contacts nobody."""

from importlib.metadata import version

from sqlalchemy import select, update

from server.database.cache import content_of, publish, stamp_of
from server.database.connection import db, write_lock
from server.database.tables.watch import Staleness, WatchLink, WatchStory
from server.evidence.check_index import CHECKS
from server.evidence.factchecks.mappings import MAPPINGS
from server.evidence.news.status import outlets
from server.evidence.ratings.lookup import RATINGS
from server.retraining.versions import active_name
from server.watch import links, state
from server.watch.judging import judge_story
from server.watch.settings import DAY

_MOST = 500  # of each kind: a day has tens of thousands of stories, and fact-checks arrive often
_MOST_FOR_NEWS = 100
_FOR_A_REQUEST = 20  # stories; the server's own thread judges the rest


def notice_new_evidence() -> None:
    """New ratings, fact-checks, models or rules may clear the top stories, or flag the largest."""
    stamps = [stamp_of(name) for name in (RATINGS, CHECKS, MAPPINGS)]
    if _has_changed("watch_judged_on", f"{stamps} {active_name()} {version('factlight')}"):
        recent = WatchLink.last_at > state.corrected_time() - 7 * DAY
        links.mark_stale(recent, most=_MOST)
        links.mark_stale(recent, most=_MOST, by=WatchLink.posts + WatchLink.reposts)
        db.session.commit()


def notice_new_reports() -> None:
    """Outlets often confirm or dispute a story only after it has started to spread."""
    if _has_changed("watch_reported_on", str(outlets())):
        links.mark_stale(WatchLink.last_at > state.corrected_time() - DAY, most=_MOST_FOR_NEWS)
        db.session.commit()


def _has_changed(name: str, evidence: str) -> bool:
    """What was last seen is stored, so that an import while no server runs is noticed too."""
    if stamp_of(name) and content_of(name) == evidence.encode():
        return False
    write_lock()
    publish(name, evidence.encode())
    return True


def judge_stale(least: Staleness = Staleness.EVIDENCE) -> bool:
    """Judge the most urgent stale story, and say whether there was one."""
    stale = select(WatchStory.link).where(WatchStory.stale >= least).order_by(WatchStory.stale.desc())
    if db.session.scalar(stale.limit(1)) is None:
        return False
    write_lock()
    if key := db.session.scalar(stale.limit(1)):
        db.session.execute(update(WatchStory).filter_by(link=key).values(stale=None))
    db.session.commit()
    if key:
        judge_story(key)
    return True


def follow_labels() -> None:
    """Call after committing a label, so that whoever set it sees its effect on Watch's list at once."""
    for _ in range(_FOR_A_REQUEST):
        if not judge_stale(Staleness.SHARERS):
            break
