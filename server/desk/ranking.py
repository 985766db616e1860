"""A case's title, counts and place in the queue, all derived from its arrivals."""

from math import log2
from time import time

from sqlalchemy import func, select

from server.database.connection import db
from server.database.tables.desk import Asker, StoredArrival, StoredCase, StoredRuling

TITLE_CHARS = 160
NO_ARRIVALS = "Everything that arrived about this has been deleted"
# A thousand shares count like three people who ask, and a stake like twice as many askers.
_PER_DOUBLING_OF_ASKERS, _PER_DOUBLING_OF_REACH, _STAKE = 3.0, 0.6, 3.0
_MOST_REACH = 2**53 - 1


def rank(asked: int, reach: int, has_stake: bool) -> float:
    spread = _PER_DOUBLING_OF_ASKERS * log2(1 + asked) + _PER_DOUBLING_OF_REACH * log2(1 + reach)
    return spread + _STAKE * has_stake


def refresh(case: StoredCase) -> None:
    """Call it under the write lock, after the case's arrivals or its ruling have changed."""
    arrival = StoredArrival
    query = select(arrival.id, arrival.kind, arrival.key, arrival.reach, arrival.stake, Asker.chat_id)
    rows = db.session.execute(
        query.outerjoin(Asker).where(arrival.case_id == case.id).order_by(arrival.id)
    ).all()
    readers = [row for row in rows if row.kind in ("tip", "report")]
    # One story may come from Watch and from a batch, and has reached its readers once.
    reach_by_story = {row.key: row.reach for row in sorted(rows, key=lambda row: row.reach)}
    case.arrival_count = len(rows)
    case.asked = len({("chat", row.chat_id) if row.chat_id else ("arrival", row.id) for row in readers})
    case.reach = min(sum(reach_by_story.values()), _MOST_REACH)
    case.stake = next((row.stake for row in rows if row.stake), None)
    case.rank = rank(case.asked, case.reach, case.stake is not None)
    case.title = _title(case)
    case.updated_at = time()


def _title(case: StoredCase) -> str:
    words: str | None
    if case.ruling_id:
        words = db.session.get_one(StoredRuling, case.ruling_id).current.claim
    else:
        own_words = func.coalesce(StoredArrival.title, func.substr(StoredArrival.text, 1, 4 * TITLE_CHARS))
        query = select(func.coalesce(own_words, StoredArrival.url)).where(StoredArrival.case_id == case.id)
        words = db.session.scalar(query.order_by(own_words.is_(None), StoredArrival.id).limit(1))
    return opening(words or NO_ARRIVALS, TITLE_CHARS)


def opening(text: str, chars: int) -> str:
    line = " ".join(text.split())
    return line if len(line) <= chars else f"{line[: chars - 1].rstrip()}…"
