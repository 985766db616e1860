"""Readers who ask a fact-checker, and the answers that wait for them."""

from collections.abc import Sequence
from secrets import token_urlsafe
from time import time
from typing import NamedTuple

from sqlalchemy import delete, or_, select

from ml.schema.desk import NewTip, TipAnswer, TipReceipt
from ml.support.errors import InputError
from server.database.connection import db, write_lock
from server.database.tables.desk import Asker, StoredArrival, StoredCase, StoredRuling
from server.desk import arrivals, cases, ranking, replies
from server.store.keys import digest

MOST_WAITING = 20  # of one chat's tips
UNDO_CLOSING_SECONDS = 600  # a case closed by mistake can be opened again before anyone is told


class DueAnswer(NamedTuple):
    chat_id: int
    message_id: int | None  # the tip, in that chat
    text: str
    asker_ids: list[int]


def ask_from_page(tip: NewTip) -> TipReceipt:
    ticket = token_urlsafe(24)
    _add(arrivals.prepare("tip", tip), Asker(ticket=digest(ticket)))
    arrivals.finish()
    return TipReceipt(ticket=ticket, path=f"/tips/{ticket}")


def ask_from_chat(tips: Sequence[NewTip], chat_id: int, message_id: int) -> None:
    """The same tip from the same chat is stored once while it waits."""
    prepared = [arrivals.prepare("tip", tip) for tip in tips]
    write_lock()
    waiting = db.session.scalars(select(StoredArrival.key).join(Asker).where(Asker.chat_id == chat_id)).all()
    new = [arrival for arrival in prepared if arrival.key not in waiting]
    if len(waiting) + len(new) > MOST_WAITING:
        raise InputError(f"You may have {MOST_WAITING} questions waiting. Ask again once some are answered.")
    for arrival in new:
        _add(arrival, Asker(chat_id=chat_id, message_id=message_id))
    arrivals.finish()


def _add(arrival: StoredArrival, asker: Asker) -> None:
    case = arrivals.add(arrival)
    asker.arrival_id, asker.ruling_id = arrival.id, case.ruling_id if case.status == "ruled" else None
    db.session.add(asker)
    ranking.refresh(case)


def answer_to(ticket: str) -> TipAnswer | None:
    query = select(Asker.ruling_id, StoredCase.status).join_from(Asker, StoredArrival).join(StoredCase)
    found = db.session.execute(query.where(Asker.ticket == digest(ticket))).first()
    if found is None:
        return None
    if found.ruling_id:
        return TipAnswer(state="ruled", text=_ruling_text(found.ruling_id))
    if found.status == "closed":
        return TipAnswer(state="closed", text=replies.CLOSED)
    return TipAnswer(state="waiting", text=replies.WAITING)


def next_due_in_chat() -> DueAnswer | None:
    """Someone who sent several tips about one case gets one answer."""
    closed = (StoredCase.status == "closed") & (StoredCase.finished_at < time() - UNDO_CLOSING_SECONDS)
    due = (
        select(Asker.id, Asker.chat_id, Asker.message_id, Asker.ruling_id, StoredArrival.case_id)
        .outerjoin_from(Asker, StoredArrival)
        .outerjoin(StoredCase)
        .where(Asker.chat_id.is_not(None))
        .where(or_(Asker.ruling_id.is_not(None), Asker.arrival_id.is_(None), closed))
    )
    if (first := db.session.execute(due.order_by(Asker.id).limit(1)).first()) is None:
        return None
    same = due.with_only_columns(Asker.id).where(
        Asker.chat_id == first.chat_id, Asker.ruling_id == first.ruling_id
    )
    if first.ruling_id:
        text = _ruling_text(first.ruling_id)
    else:
        text = replies.CLOSED if first.case_id else replies.DELETED
        same = same.where(StoredArrival.case_id == first.case_id, Asker.message_id == first.message_id)
    return DueAnswer(first.chat_id, first.message_id, text, list(db.session.scalars(same)))


def forget_askers(asker_ids: list[int]) -> None:
    db.session.execute(delete(Asker).where(Asker.id.in_(asker_ids)))
    db.session.commit()


def forget_chat(chat_id: int) -> int:
    """Deletes a sender's waiting tips and their id, and says how many tips there were."""
    write_lock()
    theirs = select(StoredArrival.case_id, StoredArrival.id).join(Asker).where(Asker.chat_id == chat_id)
    tips = db.session.execute(theirs).all()
    db.session.execute(delete(Asker).filter_by(chat_id=chat_id))
    for case_id, arrival_id in tips:
        cases.delete_arrivals(cases.lock(case_id), [arrival_id], None)
    db.session.commit()
    return len(tips)


def _ruling_text(ruling_id: int) -> str:
    return "\n".join([replies.ANSWERED, *replies.ruling_lines(db.session.get_one(StoredRuling, ruling_id))])
