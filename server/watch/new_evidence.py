"""Judging listed stories again when site ratings, fact-checks or the model have changed."""

from time import time

from server.database.connection import db, write_lock
from server.database.tables.watch import WatchLink
from server.evidence.downloads.editions import content_of, publish, stamp_of
from server.evidence.factchecks.lookup import INDEX
from server.evidence.ratings.lookup import RATINGS
from server.retraining.versions import active_name
from server.watch import links
from server.watch.settings import DAY

_JUDGED_ON = "watch_judged_on"  # stored, so that an import while no server runs is noticed too
_MOST = 500  # of each kind: a day has tens of thousands of stories, and fact-checks arrive often


def notice() -> None:
    """The most pressing stories may now be cleared, and the most shared ones flagged."""
    evidence = f"{stamp_of(RATINGS)} {stamp_of(INDEX)} {active_name()}".encode()
    if stamp_of(_JUDGED_ON) and content_of(_JUDGED_ON) == evidence:
        return
    write_lock()
    publish(_JUDGED_ON, evidence)
    recent = WatchLink.last_at > time() - 7 * DAY
    links.ask_again(recent, most=_MOST)
    links.ask_again(recent, most=_MOST, by=WatchLink.posts + WatchLink.reposts)
    db.session.commit()
