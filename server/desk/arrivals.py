"""Taking in what is sent to the desk. A repeat joins its case at once, and a job groups the rest."""

from collections.abc import Sequence
from time import time

from sqlalchemy import select

from ml.inputs.urls import full_url, is_front_page, url_key
from ml.schema.desk import ArrivalKind, NewRow, NewTip
from ml.support.errors import InputError
from server.database.connection import db, write_lock
from server.database.tables.desk import StoredArrival, StoredCase, StoredRuling
from server.desk import cases, ranking
from server.jobs import queue
from server.store.keys import digest
from server.store.label_words import Words

GROUPING_JOB = "group_arrivals"


def key_of(url: str | None, words: Words) -> str:
    """A front page's link names no story, so the words that came with it do."""
    if url and not (is_front_page(url) and any(words)):
        return digest(url_key(url))[:32]
    return digest(" ".join(f"{words.title or ''} {words.text or ''}".casefold().split()))[:32]


def prepare(kind: ArrivalKind, given: NewTip, sent_by: str | None = None) -> StoredArrival:
    url, words = full_url(given.url) if given.url else None, Words.given(given.title, given.text)
    if not (url or any(words)):
        raise InputError("There is nothing to send: it needs a url, a title or a text.")
    # A report waits until it is decided, and what an analyst chose to send stays.
    expires = kind != "report" and sent_by is None
    return StoredArrival(
        kind=kind,
        key=key_of(url, words),
        url=url,
        origin=given.origin,
        comment=(given.comment or "").strip() or None,
        reach=given.reach if isinstance(given, NewRow) else 0,
        sent_by=sent_by,
        expires_at=time() + cases.KEEP_SECONDS if expires else None,
        **words._asdict(),
    )


def add(arrival: StoredArrival) -> StoredCase:
    """Puts it in the case of its link or its very words, or else in a new one. Call `finish` afterwards."""
    write_lock()
    same = select(StoredCase).join(StoredArrival).where(StoredArrival.key == arrival.key)
    latest = same.order_by(StoredArrival.id.desc()).limit(1).execution_options(populate_existing=True)
    case = db.session.scalar(latest) or cases.create()
    if _may_borrow_a_true_link(arrival, case):
        cases.reopen(case, "its link arrived with other words")
    arrival.case_id = case.id
    db.session.add(arrival)
    db.session.flush()
    if arrival.kind == "report":
        cases.reopen(case, "a reader reported it")
    elif case.status == "closed" and (arrival.kind == "tip" or arrival.sent_by):
        cases.reopen(case, "it arrived again")
    ranking.refresh(case)
    return case


def _may_borrow_a_true_link(arrival: StoredArrival, case: StoredCase) -> bool:
    """A scam may cite a true story's link, so that story's ruling does not answer other words."""
    if arrival.kind != "tip" or case.status != "ruled" or not (arrival.title or arrival.text):
        return False
    if db.session.get_one(StoredRuling, case.ruling_id).current.rating != "true":
        return False
    earlier = select(StoredArrival.title, StoredArrival.text).filter_by(case_id=case.id, key=arrival.key)
    seen = {key_of(None, Words(*words)) for words in db.session.execute(earlier.distinct())}
    return key_of(None, Words(arrival.title, arrival.text)) not in seen


def finish() -> None:
    """Commits. Grouping needs the models, which a sender should not have to wait for."""
    queue.submit(GROUPING_JOB, single=GROUPING_JOB)


def receive(kind: ArrivalKind, rows: Sequence[NewRow], sent_by: str | None = None) -> list[int]:
    """Each row's case, for Watch's stories or a batch's rows. A row that came before is updated."""
    prepared = []
    for number, row in enumerate(rows, 1):
        try:
            prepared.append(prepare(kind, row, sent_by))
        except InputError as error:
            raise InputError(f"Row {number}: {error}") from None
    write_lock()
    case_ids = [(_update_earlier(arrival) or add(arrival)).id for arrival in prepared]
    finish()
    return case_ids


def _update_earlier(new: StoredArrival) -> StoredCase | None:
    earlier = db.session.scalar(select(StoredArrival).filter_by(key=new.key, kind=new.kind).limit(1))
    if earlier is None:
        return None
    earlier.reach = max(earlier.reach, new.reach)
    if new.comment and new.comment not in (earlier.comment or ""):
        earlier.comment = "\n".join(filter(None, (earlier.comment, new.comment)))
    case = cases.lock(earlier.case_id)
    if new.sent_by:
        earlier.sent_by, earlier.expires_at = earlier.sent_by or new.sent_by, None
        if case.status == "closed":
            cases.reopen(case, f"{new.sent_by} sent it again")
    ranking.refresh(case)
    return case
