"""Accounts' tallies: kept on their rows, marked stale when evidence changes, and counted by `ml`."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import Any

from sqlalchemy import ColumnElement, Row, bindparam, or_, select, update

from ml.accounts.credibility import Share, Tally, tally
from server.database.connection import Base, chunks, db, write_lock
from server.database.tables.accounts import Account
from server.database.tables.articles import Article, Engagement

TALLY_COLUMNS = [getattr(Account, name) for name in Tally._fields]
HAS_STANDING = or_(Article.label.is_not(None), Article.grade.is_not(None))
PICKED = Engagement.picked & ~Account.feed_read


def count(accounts: Collection[str], *only: ColumnElement[bool]) -> dict[str, Tally]:
    """Count from the engagements themselves."""
    shares: dict[str, list[Share]] = defaultdict(list)
    query = select(Engagement.account, Article.story, Engagement.kind, Article.label, Article.grade, PICKED)
    query = query.join(Article).join(Account).where(Engagement.counts, HAS_STANDING, *only)
    for chunk in chunks(accounts):
        for row in db.session.connection().execute(query.where(Engagement.account.in_(chunk))):
            shares[row[0]].append(Share(*row[1:]))
    return {account: tally(shares[account]) if account in shares else Tally() for account in accounts}


def count_within(stories: Collection[str | None], accounts: Collection[str]) -> dict[str, Tally]:
    """Naming the articles spares reading all the other shares of a busy account."""
    ids = db.session.connection().scalars(select(Article.id).where(Article.story.in_(stories))).all()
    return count(accounts, Engagement.article_id.in_(ids))


def current(rows: Collection[Row[Any]]) -> dict[str, Tally]:
    """The tallies of account rows whose last columns are TALLY_COLUMNS."""
    kept = {row.key: Tally(*row[-len(TALLY_COLUMNS) :]) for row in rows}
    kept |= count([row.key for row in rows if row.stale and not row.withheld])
    return kept | {row.key: Tally() for row in rows if row.withheld}


def mark_stale(accounts: Iterable[str]) -> None:
    for chunk in chunks(accounts):
        _mark(Account.key.in_(chunk))


def mark_sharers_stale(article_ids: Iterable[int]) -> None:
    for chunk in chunks(article_ids):
        _mark(Account.key.in_(select(Engagement.account).where(Engagement.article_id.in_(chunk))))


def _mark(which: ColumnElement[bool]) -> None:
    statement = update(Account).where(which, ~Account.stale).values(stale=True)
    db.session.connection().execute(statement)


def recount_some(limit: int = 5_000) -> int:
    """Bring some stale tallies up to date and commit; short steps let other writers in."""
    stale = select(Account.key).where(Account.stale.is_(True)).limit(limit)
    if db.session.scalar(stale.limit(1)) is None:
        return 0
    write_lock()
    counted = count(db.session.scalars(stale).all())
    if counted:
        accounts = Base.metadata.tables[Account.__tablename__]
        rows = [{"account": key, "stale": False, **record._asdict()} for key, record in counted.items()]
        db.session.execute(update(accounts).where(accounts.c.key == bindparam("account")), rows)
    db.session.commit()
    return len(counted)


def recount() -> None:
    while recount_some():
        pass
