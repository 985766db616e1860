"""Accounts' latest shares, with the ratings that their sites have now."""

from collections import defaultdict
from collections.abc import Collection
from typing import Any

from sqlalchemy import ColumnElement, Select, exists, func, select

from ml.credibility import Share
from ml.link_records import LATEST
from server.database.connection import chunks, db
from server.database.tables.accounts import Account, SeenLink
from server.database.tables.articles import Article, Engagement
from server.evidence.ratings.lookup import current_ratings
from server.store.tallies import PICKED


def _place(account: Any, newest_by: Any) -> ColumnElement[int]:
    return func.row_number().over(partition_by=account, order_by=newest_by.desc()).label("place")


def seen_query(accounts: Collection[str]) -> Select[Any]:
    """These accounts' latest links in a stream, but for those that are among their engagements too."""
    ranked = select(SeenLink.id, _place(SeenLink.account, SeenLink.id)).where(SeenLink.account.in_(accounts))
    latest = ranked.subquery()
    stored = exists().where(
        Engagement.article_id == Article.id,
        Engagement.account == SeenLink.account,
        Engagement.kind != "reply",
    )
    return (
        select(SeenLink.account, SeenLink.link, SeenLink.site, SeenLink.url, SeenLink.posted_at)
        .add_columns(Article.story, Article.label, Article.title)
        .join(latest, latest.c.id == SeenLink.id)
        .outerjoin(Article, Article.link == SeenLink.link)
        .where(latest.c.place <= LATEST, ~stored)
    )


def _stored_query(accounts: Collection[str]) -> Select[Any]:
    key = (Engagement.account, Engagement.article_id)
    pairs = (
        select(*key).where(Engagement.account.in_(accounts), Engagement.kind != "reply").distinct().subquery()
    )
    latest = select(pairs, _place(pairs.c.account, pairs.c.article_id)).subquery()
    return (
        select(Engagement.account, Article.story, Engagement.kind, Article.label, PICKED)
        .add_columns(Article.site, Article.url, Engagement.created_at)
        .select_from(latest)
        .join(Engagement, (key[0] == latest.c.account) & (key[1] == latest.c.article_id))
        .join(Article)
        .join(Account)
        .where(latest.c.place <= LATEST, Engagement.kind != "reply", Engagement.counts)
    )


def seen_shares(accounts: Collection[str]) -> dict[str, list[Share]]:
    """A story that has no article is named by its link's key."""
    ratings, shares = current_ratings(), defaultdict(list)
    for chunk in chunks(accounts):
        for account, link, site, url, at, story, label, _ in db.session.connection().execute(
            seen_query(chunk)
        ):
            grade, score = ratings.brief(site, url)
            shares[account].append(Share(story or link, "post", label, grade, False, site, score, at))
    return shares


def stored_shares(accounts: Collection[str]) -> dict[str, list[Share]]:
    ratings, shares = current_ratings(), defaultdict(list)
    for chunk in chunks(accounts):
        for account, story, kind, label, picked, site, url, at in db.session.connection().execute(
            _stored_query(chunk)
        ):
            grade, score = ratings.brief(site, url) if url else (None, None)
            shares[account].append(Share(story, kind, label, grade, picked, site, score, at))
    return shares
