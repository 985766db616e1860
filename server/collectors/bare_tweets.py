"""Turning the bare tweet ids of an imported article into its first posts and their authors."""

from collections.abc import Callable, Mapping

from sqlalchemy import func, select

from ml.schema.inputs import DEFAULT_POSTS
from server.collectors import x_prices as prices
from server.collectors.base import Collector
from server.collectors.saving import keep, keep_posts
from server.collectors.tweet_ids import split_ids
from server.database.connection import db, upsert, write_lock
from server.database.tables.accounts import Account
from server.database.tables.articles import Engagement
from server.database.tables.collecting import BareTweets

IDS_KEPT = 200  # enough to find ten that still exist
COST_PER_ARTICLE = DEFAULT_POSTS * (prices.POST + prices.USER) / 1000


def remember(cells: Mapping[int, str]) -> str:
    """Note each article's `tweet_ids` cell for later, and say what to do next. It does not commit."""
    rows, total, rounded = [], 0, 0
    for article_id, cell in cells.items():
        ids, lost = split_ids(cell)
        total, rounded = total + len(ids), rounded + lost
        if ids:
            rows.append(
                {"article_id": article_id, "ids": " ".join(ids[:IDS_KEPT]), "asked": 0, "finished": False}
            )
    notes = []
    if rows:
        write_lock()
        insert = upsert(BareTweets)
        afresh = {name: insert.excluded[name] for name in ("ids", "asked", "finished")}
        changed = BareTweets.ids != insert.excluded.ids
        db.session.execute(
            insert.on_conflict_do_update(index_elements=["article_id"], set_=afresh, where=changed), rows
        )
        notes.append(
            f"{total:,} tweet ids came without authors or text. `factlight collect --tweet-ids` fetches "
            f"each article's first ten from X, for about ${COST_PER_ARTICLE:.2f} an article. "
            "By X's terms, `retrain` leaves them out unless you set FACTLIGHT_TRAIN_ON_X."
        )
    if rounded:
        notes.append(
            f"A spreadsheet has rounded {rounded:,} of the tweet ids (like 1.23457E+18), which makes them "
            "useless. Import the original CSV, without saving it from a spreadsheet first."
        )
    return " ".join(notes)


def waiting() -> int:
    return db.session.scalar(select(func.count()).select_from(BareTweets).filter_by(finished=False)) or 0


def fill_in(x: Collector, article_done: Callable[[], None]) -> None:
    unfinished = select(BareTweets).filter_by(finished=False).order_by(BareTweets.article_id).limit(1)
    while row := db.session.scalar(unfinished):
        _fill_article(x, row)
        article_done()


def _fill_article(x: Collector, row: BareTweets) -> None:
    ids = row.ids.split()
    posts = select(Engagement.account).filter_by(article_id=row.article_id, kind="post")
    while wanted := ids[row.asked :][: max(DEFAULT_POSTS - len(db.session.scalars(posts).all()), 0)]:
        keep_posts([(row.article_id, post) for post in x.lookup(wanted).values() if post])
        row.asked += len(wanted)
        db.session.commit()
    bare = select(Account.key).where(Account.key.in_(posts), Account.handle.is_(None)).limit(DEFAULT_POSTS)
    if row.asked and (keys := db.session.scalars(bare.where(Account.key.startswith("x:"))).all()):
        keep([], x.profiles([key.removeprefix("x:") for key in keys]))
    row.finished = True
    db.session.commit()
