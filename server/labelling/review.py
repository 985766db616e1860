"""The review queue: what readers sent, and the stored stories that are most worth labelling."""

import json

from sqlalchemy import exists, or_, select

from ml.inputs.urls import full_url, url_key
from ml.schema.inputs import DEFAULT_POSTS
from ml.schema.results import Result
from ml.schema.values import Label
from ml.support.errors import InputError
from server.checking.articles import judge
from server.checking.subjects import Subject
from server.database.connection import db, write_lock
from server.database.tables.articles import Article, Engagement
from server.database.tables.labels import Feedback
from server.database.tables.watch import WatchLink
from server.people import rights
from server.people.references import parse_reference
from server.reading import Page
from server.store import labels
from server.store.keys import digest
from server.store.label_words import Words

PAGE = 100
_CANDIDATES = 200
_SUGGESTIONS = 20


def waiting() -> list[Feedback]:
    """The oldest first, a page at a time."""
    return list(
        db.session.scalars(select(Feedback).filter_by(state="waiting").order_by(Feedback.id).limit(PAGE))
    )


def submit(
    url: str | None, words: Words, account: str | None, label: Label | None, comment: str | None
) -> int:
    """Store a report or a dispute, unless the same one is already waiting."""
    subject: object
    if account:
        subject, words = parse_reference(account), Words()
    elif url or any(words):
        subject = url_key(url) if url else [" ".join((part or "").split()) for part in words]
    else:
        raise InputError("Feedback needs a url, a text or an account.")
    fingerprint = digest(json.dumps([subject, label, (comment or "").split()]))
    write_lock()
    feedback = db.session.scalar(select(Feedback).filter_by(fingerprint=fingerprint)) or Feedback(
        url=full_url(url) if url else None,
        account=account or None,
        label=label,
        comment=comment,
        fingerprint=fingerprint,
        **words._asdict(),
    )
    db.session.add(feedback)
    db.session.commit()
    return feedback.id


def words_of(feedback: Feedback) -> Words:
    return Words(feedback.title, feedback.text)


def _close(feedback: Feedback, state: str, analyst: str) -> Words:
    """Returns the reader's text, which the report keeps no longer."""
    write_lock()
    db.session.refresh(feedback)
    if feedback.state != "waiting":
        raise InputError(f"{feedback.reviewed_by} has already {feedback.state} this.")
    words = words_of(feedback)
    feedback.state, feedback.reviewed_by = state, analyst
    feedback.title = feedback.text = feedback.fingerprint = None
    return words


def accept(feedback: Feedback, analyst: str, label: Label | None = None, expected: str | None = None) -> None:
    """A report becomes the analyst's label; a dispute withdraws the account's badge."""
    words = _close(feedback, "accepted", analyst)
    if feedback.account:
        rights.withhold(feedback.account, True)
    elif chosen := label or feedback.label:
        labels.set_label(feedback.url, words, chosen, analyst, expected)
    else:
        raise InputError("The reader named no label. Accept it with one.")
    db.session.commit()


def reject(feedback: Feedback, analyst: str) -> None:
    _close(feedback, "rejected", analyst)
    db.session.commit()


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
