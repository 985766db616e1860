"""Accounts' latest shares, with the ratings that their sites have now."""

from collections import defaultdict
from collections.abc import Collection
from typing import Any

from sqlalchemy import ColumnElement, Executable, Integer, Select, bindparam, cast, exists, func, select
from sqlalchemy.orm import aliased

from ml.accounts.credibility import Share
from ml.accounts.history import ShareHistory
from ml.accounts.link_records import LATEST, RatedLink, rated_link
from server.database.connection import chunks, db
from server.database.tables.accounts import Account, SeenLink
from server.database.tables.articles import Article, Engagement
from server.evidence.ratings.lookup import current_ratings
from server.store.tallies import PICKED

_ACCOUNTS: Any = bindparam("accounts", expanding=True)
_IS_SHARE = Engagement.kind != "reply"
_ARTICLES = select(Article.id, Article.story, Article.label, Article.site, Article.url).where(
    Article.id.in_(bindparam("ids", expanding=True))
)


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


def _stored() -> Select[str, int, float | None, int]:
    # The oldest article to read is found in the index, so a busy account's other rows are never touched.
    own = aliased(Engagement)
    articles = select(own.article_id).where(own.account == Account.key, own.kind != "reply").distinct()
    oldest = articles.order_by(own.article_id.desc()).offset(LATEST - 1).limit(1).scalar_subquery()
    is_latest = (Engagement.account == Account.key) & (Engagement.article_id >= func.coalesce(oldest, 0))
    return (
        select(Account.key, Engagement.article_id, Engagement.created_at, cast(PICKED, Integer))
        .select_from(Account)
        .join(Engagement, is_latest)
        .where(Account.key.in_(_ACCOUNTS), ~Account.withheld, _IS_SHARE, Engagement.counts)
    )


_SEEN, _STORED = _seen(), _stored()  # building them takes longer than running them


def _rows(query: Executable, accounts: Collection[str]) -> list[Any]:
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


def stored_histories(accounts: Collection[str], with_labelled: bool) -> dict[str, ShareHistory]:
    """From their engagements. Each article is read and rated once, however many of them shared it."""
    if not (rows := _rows(_STORED, accounts)):
        return {}
    stories = _stories({row[1] for row in rows}, with_labelled)
    histories = defaultdict[str, ShareHistory](ShareHistory)
    for account, article_id, posted_at, picked in rows:
        if found := stories.get(article_id):  # unless it was deleted meanwhile
            histories[account].add(found[0], posted_at, None if picked else found[1])
    return dict(histories)


def _stories(article_ids: Collection[int], with_labelled: bool) -> dict[int, tuple[str, RatedLink | None]]:
    ratings, stories = current_ratings(), {}
    for chunk in chunks(article_ids):
        for article_id, story, label, site, url in (
            db.session.connection().execute(_ARTICLES, {"ids": chunk}).all()
        ):
            link = None
            if url and site and (with_labelled or not label):
                grade, score = ratings.brief(site, url)
                link = rated_link(Share(story, "post", label, grade, False, site, score), with_labelled)
            stories[article_id] = story, link
    return stories
