"""Readers' reports, which become arrivals at the desk; disputes of badges; and stories worth labelling."""

import json
from time import time
from typing import NamedTuple

from sqlalchemy import exists, or_, select

from ml.inputs.urls import url_key
from ml.schema.desk import NewTip
from ml.schema.display import LABEL_NAMES
from ml.schema.inputs import DEFAULT_POSTS
from ml.schema.results import Result
from ml.schema.values import Label
from ml.support.errors import InputError
from server.checking.articles import judge
from server.checking.subjects import Subject
from server.database.connection import db, write_lock
from server.database.tables.articles import Article, Engagement
from server.database.tables.desk import Feedback, FeedbackState, StoredArrival, StoredCase
from server.database.tables.watch import WatchLink
from server.desk import arrivals, cases
from server.people import rights
from server.people.references import parse_reference
from server.reading import Page
from server.store import labels
from server.store.keys import digest
from server.store.label_words import Words

PAGE = 100
_CANDIDATES = 200
_SUGGESTIONS = 20


class Waiting(NamedTuple):
    feedback: Feedback
    words: Words


def waiting(only_disputes: bool = False) -> list[Waiting]:
    """The oldest first, a page at a time."""
    query = select(Feedback, StoredArrival.title, StoredArrival.text).outerjoin(StoredArrival)
    query = query.where(Feedback.state == "waiting", *([Feedback.account.is_not(None)] * only_disputes))
    rows = db.session.execute(query.order_by(Feedback.id).limit(PAGE))
    return [Waiting(feedback, Words(title, text)) for feedback, title, text in rows]


def submit(
    url: str | None, words: Words, account: str | None, label: Label | None, comment: str | None
) -> int:
    """Store a report or a dispute, unless the same one is already waiting."""
    subject: object
    arrival = None
    if account:
        subject = parse_reference(account)
    elif url or any(words):
        arrival = arrivals.prepare("report", NewTip(url=url, **words._asdict()))
        link, plain_words = url and url_key(url), [" ".join((part or "").split()) for part in words]
        subject = [link, plain_words] if link and any(words) else link or plain_words
    else:
        raise InputError("Feedback needs a url, a text or an account.")
    fingerprint = digest(json.dumps([subject, label, (comment or "").split()]))
    write_lock()
    if same := db.session.scalar(select(Feedback.id).filter_by(fingerprint=fingerprint)):
        db.session.commit()
        return same
    feedback = Feedback(
        url=arrival and arrival.url,
        account=account or None,
        label=label,
        comment=comment,
        fingerprint=fingerprint,
    )
    db.session.add(feedback)
    db.session.flush()
    if arrival:
        arrival.feedback_id = feedback.id
        arrivals.add(arrival)
        arrivals.finish()
    db.session.commit()
    return feedback.id


def _decide(feedback: Feedback, state: FeedbackState, analyst: str) -> StoredArrival | None:
    """Returns a report's arrival; a dispute has none."""
    write_lock()
    db.session.refresh(feedback)
    if feedback.state != "waiting":
        raise InputError(f"{feedback.reviewed_by or 'A ruling'} has already {feedback.state} this.")
    feedback.state, feedback.reviewed_by, feedback.fingerprint = state, analyst, None
    return db.session.scalar(select(StoredArrival).filter_by(feedback_id=feedback.id))


def accept(feedback: Feedback, analyst: str, label: Label | None = None, expected: str | None = None) -> None:
    """A report becomes the analyst's label; a dispute withdraws the account's badge."""
    arrival = _decide(feedback, "accepted", analyst)
    if arrival is None:
        rights.withhold(feedback.account or "", True)
    elif chosen := label or feedback.label:
        labels.set_label(arrival.url, Words(arrival.title, arrival.text), chosen, analyst, expected)
        arrival.expires_at = time() + cases.KEEP_SECONDS
        case = cases.lock(arrival.case_id)
        cases.record(case, f"Accepted a report, and labelled its story as {LABEL_NAMES[chosen]}", analyst)
        _close_if_decided(case, analyst)
    else:
        raise InputError("The reader named no label. Accept it with one.")
    db.session.commit()


def reject(feedback: Feedback, analyst: str) -> None:
    """A rejected report's words are deleted at once."""
    if arrival := _decide(feedback, "rejected", analyst):
        case_id = arrival.case_id
        cases.delete_arrivals(cases.lock(case_id), [arrival.id], analyst)
        if case := cases.find(case_id):
            _close_if_decided(case, analyst)
    db.session.commit()


def _close_if_decided(case: StoredCase, analyst: str) -> None:
    """A case of nothing but reports is done when the last one is."""
    undecided = select(StoredArrival.id).filter_by(case_id=case.id).outerjoin(Feedback)
    undecided = undecided.where(or_(Feedback.id.is_(None), Feedback.state == "waiting"))
    if case.finished_at is None and not db.session.scalar(undecided.limit(1)):
        cases.set_status(case, "closed", analyst)


def suggestions() -> list[Result]:
    """Of the newest stored stories without a label, those that the detector is least sure of."""
    has_posts = exists().where(Engagement.article_id == Article.id)
    rows = db.session.execute(
        select(Article.url, Article.title, Article.text)
        .where(Article.label.is_(None), Article.url.is_not(None), or_(Article.text != "", has_posts))
        .where(~exists().where(WatchLink.key == Article.key))  # they have their own page, and are many
        .order_by(Article.id.desc())
        .limit(_CANDIDATES)
    )
    pages = {url: Page(url, title or "", text or "") for url, title, text in rows}
    results = judge([Subject(None, page) for page in pages.values()], DEFAULT_POSTS)
    unsure = [result for result in results if result.verdict in ("unclear", "not_checked")]
    return sorted(unsure, key=lambda result: abs((result.probability or 0) - 0.5))[:_SUGGESTIONS]
