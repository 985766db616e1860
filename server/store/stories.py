"""Stored engagements and labelled articles, as the records that `ml` reads."""

from collections import defaultdict
from collections.abc import Collection
from sys import intern
from typing import Any

from sqlalchemy import ColumnElement, select, union

from ml.accounts import engagements as ml_engagements
from ml.accounts.engagements import Profile
from ml.corpora.story import Story
from server.database.connection import db
from server.database.tables.accounts import Account, Handle
from server.database.tables.articles import Article, Engagement
from server.database.tables.collecting import CollectedPost
from server.store.accounts import PROFILE_COLUMNS

# An account whose posts or profile came from X's API. An import's handles are undated.
FROM_X = Account.key.in_(
    union(
        select(CollectedPost.account).filter_by(platform="x"),
        select(Handle.account).where(Handle.account.startswith("x:"), Handle.seen_at > 0),
    )
)


def engagements(*which: ColumnElement[bool]) -> dict[int, list[ml_engagements.Engagement]]:
    """By article id. Posts that are no shares are left out, as is an account whose dispute was accepted."""
    columns: Collection[Any] = (Engagement.account, Engagement.kind, Engagement.created_at, Engagement.text)
    query = select(Engagement.article_id, *columns, *PROFILE_COLUMNS).join(Article).join(Account)
    query = query.where(Engagement.counts, ~Account.withheld, *which).execution_options(yield_per=20_000)
    grouped = defaultdict(list)
    for article_id, account, kind, created_at, text, *fields in db.session.connection().execute(query):
        profile = Profile(*fields) if fields.count(None) < len(fields) else None
        kind_name: Any = intern(kind)
        grouped[article_id].append(
            ml_engagements.Engagement(intern(account), kind_name, created_at, text or "", profile)
        )
    return grouped


def labelled_stories(*which: ColumnElement[bool]) -> list[Story]:
    """With those of their engagements that `which` picks.

    An analyst's row for a link that a corpus also has is one story with it, and is not repeated.
    """
    labelled = Article.label.is_not(None)
    shared = engagements(labelled, *which)
    columns = (Article.story, Article.title, Article.text, Article.label, Article.url, Article.site)
    rows = db.session.execute(
        select(Article.id, Article.link, Article.published, Article.corpus, *columns)
        .where(labelled)
        .order_by(Article.id)
    ).all()
    in_a_corpus = {row.link for row in rows if row.corpus and row.link}
    return [
        Story(
            id=str(row.id),
            story=row.story,
            title=row.title or "",
            text=row.text or "",
            label=row.label,
            url=row.url,
            site=row.site,
            published=row.published,
            corpus=row.corpus or "",
            engagements=shared.get(row.id, ()),
        )
        for row in rows
        if row.corpus or row.text or row.id in shared or row.link not in in_a_corpus
    ]
