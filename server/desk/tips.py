"""Readers who ask a fact-checker, and the answers that wait for them."""

from secrets import token_urlsafe
from time import time
from typing import NamedTuple

from sqlalchemy import delete, or_, select

from ml.schema.desk import NewTip, TipAnswer, TipReceipt
from server.database.connection import db, write_lock
from server.database.tables.desk import Asker, StoredArrival, StoredCase, StoredRuling
from server.desk import arrivals, cases, ranking, replies
from server.store.keys import digest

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


def ask_from_chat(tip: NewTip, chat_id: int, message_id: int) -> None:
    """The same tip from the same chat is stored once while it waits."""
    arrival = arrivals.prepare("tip", tip)
    write_lock()
    waiting = select(Asker.id).join(StoredArrival).where(Asker.chat_id == chat_id)
    if not db.session.scalar(waiting.where(StoredArrival.key == arrival.key).limit(1)):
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


def due_in_chats(limit: int) -> list[DueAnswer]:
    """Someone who sent several tips about one case gets one answer."""
    closed = (StoredCase.status == "closed") & (StoredCase.finished_at < time() - UNDO_CLOSING_SECONDS)
    query = (
        select(Asker.id, Asker.chat_id, Asker.message_id, Asker.ruling_id, StoredArrival.case_id)
        .outerjoin_from(Asker, StoredArrival)
        .outerjoin(StoredCase)
        .where(Asker.chat_id.is_not(None))
        .where(or_(Asker.ruling_id.is_not(None), Asker.arrival_id.is_(None), closed))
    )
    due: dict[tuple[int, int | None, int | None], DueAnswer] = {}
    for row in db.session.execute(query.order_by(Asker.id)).all():
        key = (row.chat_id, row.ruling_id, None if row.ruling_id else row.case_id)
        if key in due:
            due[key].asker_ids.append(row.id)
        elif len(due) < limit:
            unruled = replies.CLOSED if row.case_id else replies.DELETED
            text = _ruling_text(row.ruling_id) if row.ruling_id else unruled
            due[key] = DueAnswer(row.chat_id, row.message_id, text, [row.id])
    return list(due.values())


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
