"""What an analyst does with a story."""

from sqlalchemy import select, update

from ml.schema.values import Label
from server.database.connection import db, write_lock
from server.database.tables.watch import WatchLink, WatchStory
from server.store import labels
from server.store.label_words import Words
from server.watch import rejudging
from server.watch.results import unpack_page


def label(key: str, label: Label, set_by: str) -> int | None:
    """The label's id; None if there is no such story. Its text is kept for training, with its first posts."""
    write_lock()
    query = select(WatchLink.url, WatchStory.page).join(WatchStory).where(WatchLink.key == key)
    story = db.session.execute(query).first()
    if story is None:
        return None
    page = unpack_page(story.page)
    label_id = labels.set_label(story.url, Words.given(page.title, page.text), label, set_by)
    db.session.commit()
    rejudging.follow_labels()
    return label_id


def dismiss(key: str, dismissed: bool) -> None:
    """A dismissed story leaves the list and the alerts, and nothing is learned from it."""
    db.session.execute(update(WatchStory).filter_by(link=key).values(dismissed=dismissed))
    db.session.commit()
