"""Deleting readers' words and senders' ids when their time is up."""

from collections import defaultdict
from time import time

from sqlalchemy import ColumnElement, delete, exists, or_, select

from server.database.connection import db, write_lock
from server.database.tables.desk import Asker, StoredArrival
from server.desk import cases

_AT_ONCE = 200
# Time for the bot to say that a tip expired. Past it the id goes untold, as when the bot was disconnected.
_NOTICE_SECONDS = 24 * 3600


def _expired_arrivals() -> ColumnElement[bool]:
    return StoredArrival.expires_at < time()


def _expired_chats() -> ColumnElement[bool]:
    return Asker.chat_id.is_not(None) & (Asker.asked_at < time() - cases.KEEP_SECONDS - _NOTICE_SECONDS)


def any_due() -> bool:
    due = or_(exists().where(_expired_arrivals()), exists().where(_expired_chats()))
    return bool(db.session.scalar(select(due)))


def expire_some() -> int:
    """How many arrivals were deleted; call it until that is none."""
    write_lock()
    query = select(StoredArrival.case_id, StoredArrival.id).where(_expired_arrivals()).limit(_AT_ONCE)
    by_case = defaultdict(list)
    for case_id, arrival_id in db.session.execute(query):
        by_case[case_id].append(arrival_id)
    for case_id, arrival_ids in by_case.items():
        cases.delete_arrivals(cases.lock(case_id), arrival_ids, None)
    db.session.execute(delete(Asker).where(_expired_chats()))
    db.session.commit()
    return sum(map(len, by_case.values()))
