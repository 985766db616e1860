"""Sending a story to the desk: its link, its words and its reach, and nothing about its sharers."""

from sqlalchemy import select, update

from ml.schema.desk import NewRow
from ml.schema.inputs import MAX_TITLE_CHARS
from server.database.connection import db
from server.database.tables.watch import WatchLink, WatchStory
from server.desk import arrivals
from server.watch.results import unpack_page

_LONGEST_TEXT = 50_000


def send(key: str, sent_by: str | None = None) -> None:
    """A story that was sent before stays in its case, which learns its reach."""
    query = select(WatchLink.url, WatchLink.posts + WatchLink.reposts, WatchStory.page).join(WatchStory)
    if found := db.session.execute(query.where(WatchLink.key == key)).first():
        url, reach, packed = found
        page = unpack_page(packed)
        row = NewRow(url=url, title=page.title[:MAX_TITLE_CHARS], text=page.text[:_LONGEST_TEXT], reach=reach)
        [case_id] = arrivals.receive("watch", [row], sent_by)
        db.session.execute(update(WatchStory).filter_by(link=key).values(case_id=case_id))
        db.session.commit()
