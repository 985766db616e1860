"""The review queue: what readers sent, and the stored stories that are most worth labelling."""

from sqlalchemy import exists, or_, select

from ml.errors import InputError
from ml.records import DEFAULT_POSTS, Label, Result
from server.checking.articles import judge
from server.checking.evidence import Subject
from server.database.connection import db, write_lock
from server.database.tables.articles import Article, Engagement
from server.database.tables.labels import Feedback
from server.people import rights
from server.reading import Page
from server.store import labels

PAGE = 100
_CANDIDATES = 200
_SUGGESTIONS = 20


def waiting() -> list[Feedback]:
    """The oldest first, a page at a time."""
    return list(
        db.session.scalars(select(Feedback).filter_by(state="waiting").order_by(Feedback.id).limit(PAGE))
    )


def _close(feedback: Feedback, state: str, analyst: str) -> None:
    write_lock()
    db.session.refresh(feedback)
    if feedback.state != "waiting":
        raise InputError(f"{feedback.reviewed_by} has already {feedback.state} this.")
    feedback.state, feedback.reviewed_by = state, analyst


def accept(feedback: Feedback, analyst: str, label: Label | None = None) -> None:
    """A report becomes the analyst's label; a dispute withdraws the account's badge."""
    _close(feedback, "accepted", analyst)
    if feedback.account:
        rights.withhold(feedback.account, True)
    elif chosen := label or feedback.label:
        labels.set_label(labels.article_for(feedback.url, None, None), chosen, analyst)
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
        .order_by(Article.id.desc())
        .limit(_CANDIDATES)
    )
    pages = {url: Page(url, title or "", text or "") for url, title, text in rows}
    results = judge([Subject(None, page) for page in pages.values()], DEFAULT_POSTS)
    unsure = [result for result in results if result.verdict == "unclear"]
    return sorted(unsure, key=lambda result: abs((result.probability or 0) - 0.5))[:_SUGGESTIONS]
