"""Accounts' latest shares, with the ratings that their sites have now."""

from collections import defaultdict
from collections.abc import Collection
from typing import Any

from sqlalchemy import ColumnElement, Select, bindparam, exists, func, select

from ml.accounts.credibility import Share
from ml.accounts.link_records import LATEST
from server.database.connection import chunks, db
from server.database.tables.accounts import Account, SeenLink
from server.database.tables.articles import Article, Engagement
from server.evidence.ratings.lookup import current_ratings
from server.store.tallies import PICKED

_ACCOUNTS: Any = bindparam("accounts", expanding=True)
_IS_SHARE = Engagement.kind != "reply"


def _place(account: Any, newest_by: Any) -> ColumnElement[int]:
    return func.row_number().over(partition_by=account, order_by=newest_by.desc()).label("place")


def _seen() -> Select[Any]:
    ranked = select(SeenLink.id, _place(SeenLink.account, SeenLink.id)).where(SeenLink.account.in_(_ACCOUNTS))
    latest = ranked.subquery()
    stored = exists().where(
        Engagement.article_id == Article.id, Engagement.account == SeenLink.account, _IS_SHARE
    )
    story = func.coalesce(Article.story, SeenLink.link).label("story")
    return (
        select(SeenLink.account, story, Article.label, SeenLink.site, SeenLink.url, SeenLink.posted_at)
        .add_columns(Article.title)
        .select_from(latest)
        .join(SeenLink, latest.c.id == SeenLink.id)
        .outerjoin(Article, Article.link == SeenLink.link)
        .where(latest.c.place <= LATEST, ~stored)
        .order_by(latest.c.place)
    )


def _stored() -> Select[Any]:
    # Ranked from the index alone, so that a busy account's other rows are never read.
    pairs = select(Engagement.account, Engagement.article_id).where(
        Engagement.account.in_(_ACCOUNTS), _IS_SHARE
    )
    shared = pairs.distinct().subquery()
    latest = select(shared, _place(shared.c.account, shared.c.article_id)).subquery()
    same = (Engagement.account == latest.c.account) & (Engagement.article_id == latest.c.article_id)
    return (
        select(
            Engagement.account, Article.story, Article.label, Article.site, Article.url, Engagement.created_at
        )
        .add_columns(Engagement.kind, PICKED)
        .select_from(latest)
        .join(Engagement, same)
        .join(Article)
        .join(Account)
        .where(latest.c.place <= LATEST, _IS_SHARE, Engagement.counts)
    )


_SEEN, _STORED = _seen(), _stored()  # building them takes longer than running them


def _rows(query: Select[Any], accounts: Collection[str]) -> list[Any]:
    execute = db.session.connection().execute
    return [row for chunk in chunks(accounts) for row in execute(query, {"accounts": chunk}).all()]


def seen_rows(accounts: Collection[str]) -> list[Any]:
    """Their latest links in a stream, newest first, but for those that are among their engagements too.

    A story that has no article is named by its link's key.
    """
    return _rows(_SEEN, accounts)


def seen_shares(accounts: Collection[str]) -> dict[str, list[Share]]:
    if not (rows := seen_rows(accounts)):
        return {}
    ratings, shares = current_ratings(), defaultdict(list)
    for account, story, label, site, url, posted_at, _ in rows:
        grade, score = ratings.brief(site, url)
        shares[account].append(Share(story, "post", label, grade, False, site, score, posted_at))
    return shares


def stored_shares(accounts: Collection[str]) -> dict[str, list[Share]]:
    if not (rows := _rows(_STORED, accounts)):
        return {}
    ratings, shares = current_ratings(), defaultdict(list)
    for account, story, label, site, url, posted_at, kind, picked in rows:
        grade, score = ratings.brief(site, url) if url else (None, None)
        shares[account].append(Share(story, kind, label, grade, picked, site, score, posted_at))
    return shares
