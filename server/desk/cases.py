"""Working on a case: its status, assignee, notes, merging and splitting. Callers commit."""

from collections.abc import Collection
from time import time

from sqlalchemy import delete, exists, func, select, update

from ml.schema.desk import STATUS_NAMES, CaseChange, CaseStatus
from ml.schema.display import counted
from ml.support.errors import InputError
from server.database.connection import db, write_lock
from server.database.tables.desk import (
    Asker,
    DeletedArrival,
    Feedback,
    MergedCase,
    StoredArrival,
    StoredCase,
    StoredEvent,
)
from server.database.tables.tokens import Token
from server.desk import ranking
from server.store.expected import Outdated, require_state

KEEP_DAYS = 30  # a reader's words: while unanswered, and again once their case is finished
KEEP_SECONDS = KEEP_DAYS * 24 * 3600


def find(case_id: int) -> StoredCase | None:
    """A merged case's id leads to the case that it went into."""
    merged_into = db.session.scalar(select(MergedCase.case_id).filter_by(id=case_id))
    return db.session.get(StoredCase, merged_into or case_id, populate_existing=True)


def lock(case_id: int, follow_merge: bool = False) -> StoredCase:
    """The case as it is now. A decision made on a case must not reach the larger one that it joined."""
    write_lock()
    case = find(case_id)
    if case is None:
        raise InputError(f"There is no case {case_id}.")
    if case.id != case_id and not follow_merge:
        raise Outdated(f"Case {case_id} has been merged into case {case.id}, so nothing was changed.")
    return case


def create() -> StoredCase:
    case = StoredCase()
    db.session.add(case)
    db.session.flush()
    return case


def record(case: StoredCase, text: str, by: str | None, is_note: bool = False) -> None:
    """The history outlives the readers' words, so a change is recorded without them."""
    db.session.add(StoredEvent(case_id=case.id, is_note=is_note, text=text, by=by))
    case.updated_at = time()


def is_untouched(case: StoredCase) -> bool:
    """No analyst has worked on it."""
    return not db.session.scalar(
        select(exists().where(StoredEvent.case_id == case.id, StoredEvent.by.is_not(None)))
    )


def analysts() -> list[str]:
    names = select(Token.name).where(Token.revoked_at.is_(None), Token.role != "reader")
    return list(db.session.scalars(names.distinct().order_by(Token.name)))


def add_note(case: StoredCase, text: str, by: str) -> None:
    if not text.strip():
        raise InputError("The note is empty.")
    record(case, text.strip(), by, is_note=True)


def change(case: StoredCase, wanted: CaseChange, by: str) -> None:
    require_state("The case's status", case.status, wanted.expect_status)
    if wanted.expect_assignee not in (None, case.assignee or ""):
        raise Outdated(f"The case is now assigned to {case.assignee or 'nobody'}, so nothing was changed.")
    if wanted.assignee not in (None, case.assignee or ""):
        if wanted.assignee and wanted.assignee not in analysts():
            raise InputError(f"No analyst's or admin's token is named {wanted.assignee}.")
        case.assignee = wanted.assignee or None
        record(case, f"Assigned it to {case.assignee or 'nobody'}", by)
    if wanted.status and wanted.status != case.status:
        set_status(case, wanted.status, by)
        record(case, f"Marked it as {STATUS_NAMES[wanted.status].lower()}", by)


def set_status(case: StoredCase, status: CaseStatus, by: str | None) -> None:
    """Finishing a case decides its reports, and starts the time for which readers' words are still kept."""
    is_finished = status in ("ruled", "closed")
    was_closed = case.status == "closed"
    case.status, case.finished_at = status, time() if is_finished else None
    own = StoredArrival.case_id == case.id
    reports = Feedback.id.in_(select(StoredArrival.feedback_id).where(own))
    if is_finished:
        waiting = update(Feedback).where(reports, Feedback.state == "waiting")
        db.session.execute(waiting.values(state="decided", reviewed_by=by, fingerprint=None))
        readers_words = update(StoredArrival).where(own, StoredArrival.kind.in_(("tip", "report")))
        db.session.execute(readers_words.values(expires_at=time() + KEEP_SECONDS))
    elif was_closed and by:
        # The analyst takes back the closing, so its reports wait again.
        decided = Feedback.state == "decided"
        theirs = StoredArrival.feedback_id.in_(select(Feedback.id).where(decided))
        db.session.execute(update(StoredArrival).where(own, theirs).values(expires_at=None))
        db.session.execute(update(Feedback).where(reports, decided).values(state="waiting", reviewed_by=None))


def reopen(case: StoredCase, why: str) -> None:
    if case.finished_at is not None:
        set_status(case, "open", None)
        record(case, f"Opened it again: {why}", None)


def answer_askers(case: StoredCase) -> None:
    """Gives the case's ruling to those who have no answer yet. The bot and the tickets read it from there."""
    theirs = Asker.arrival_id.in_(select(StoredArrival.id).filter_by(case_id=case.id))
    db.session.execute(
        update(Asker).where(theirs, Asker.ruling_id.is_(None)).values(ruling_id=case.ruling_id)
    )


def move_into(case: StoredCase, target: StoredCase) -> None:
    """Everything of one case becomes the other's, and its id leads there from now on."""
    for table in (StoredArrival, StoredEvent, MergedCase):
        db.session.execute(update(table).filter_by(case_id=case.id).values(case_id=target.id))
    db.session.add(MergedCase(id=case.id, case_id=target.id))
    target.opened_at = min(target.opened_at, case.opened_at)
    target.assignee = target.assignee or case.assignee
    target.ruling_id = target.ruling_id or case.ruling_id
    db.session.delete(case)
    ranking.refresh(target)


def merge(case: StoredCase, target: StoredCase, by: str) -> None:
    """Merging into a ruled case says that its ruling answers this one too."""
    if case.id == target.id:
        raise InputError("A case cannot be merged into itself.")
    if case.ruling_id and target.ruling_id not in (None, case.ruling_id):
        raise InputError("These cases have different rulings. Withdraw one of them first.")
    record(target, f"Merged case {case.id} into this one", by)
    is_unfinished = case.finished_at is None
    move_into(case, target)
    if target.status == "ruled":
        set_status(target, "ruled", by)
        answer_askers(target)
    elif is_unfinished:
        reopen(target, "an open case was merged into it")


def own_arrivals(case: StoredCase, arrival_ids: Collection[int]) -> list[StoredArrival]:
    query = select(StoredArrival).where(StoredArrival.case_id == case.id, StoredArrival.id.in_(arrival_ids))
    found = list(db.session.scalars(query.order_by(StoredArrival.id)))
    if len(found) != len(set(arrival_ids)):
        raise Outdated("Something that you chose is no longer in this case, so nothing was changed.")
    return found


def split(case: StoredCase, arrival_ids: Collection[int], by: str) -> StoredCase:
    """The new case, which holds those arrivals."""
    leaving = own_arrivals(case, arrival_ids)
    if len(leaving) == case.arrival_count:
        raise InputError("Leave at least one arrival in this case.")
    new = create()
    new.opened_at = min(arrival.sent_at for arrival in leaving)
    for arrival in leaving:
        arrival.case_id = new.id
    # The old case's ruling was not about these.
    db.session.execute(update(Asker).where(Asker.arrival_id.in_(arrival_ids)).values(ruling_id=None))
    record(case, f"Split {counted(len(leaving), 'arrival')} off into case {new.id}", by)
    record(new, f"Split it off from case {case.id}", by)
    ranking.refresh(case)
    ranking.refresh(new)
    return new


def delete_arrivals(case: StoredCase, arrival_ids: Collection[int], by: str | None) -> None:
    """Nothing of their words stays. A case that is left empty goes too, unless it has notes or a ruling."""
    theirs = StoredArrival.id.in_(arrival_ids)
    reports = update(Feedback).where(Feedback.id.in_(select(StoredArrival.feedback_id).where(theirs)))
    db.session.execute(reports.filter_by(state="waiting").values(state="rejected", reviewed_by=by))
    db.session.execute(reports.values(url=None, comment=None, fingerprint=None))
    db.session.execute(delete(Asker).where(Asker.arrival_id.in_(arrival_ids), Asker.chat_id.is_(None)))
    db.session.execute(delete(StoredArrival).where(theirs))
    db.session.add_all(DeletedArrival(id=arrival_id) for arrival_id in arrival_ids)
    ranking.refresh(case)
    notes = select(func.count()).where(StoredEvent.case_id == case.id, StoredEvent.is_note)
    if not (case.arrival_count or case.ruling_id or db.session.scalar(notes)):
        db.session.delete(case)
        return
    record(case, f"Deleted {counted(len(arrival_ids), 'arrival')}", by)
    if not case.arrival_count and case.finished_at is None:
        set_status(case, "closed", by)
