"""Marking the stored engagements that are no shares. They are kept, and count for nothing."""

from collections.abc import Iterable

from sqlalchemy import ColumnElement, Connection, select, update

from ml.accounts.shares import LinkedStory, PossibleShare, ShareFilter
from ml.inputs.urls import valid_url
from server.database.connection import chunks
from server.database.tables.accounts import Account
from server.database.tables.articles import Article, Engagement


def linked_stories(connection: Connection, article_ids: Iterable[int]) -> dict[int, LinkedStory]:
    query = select(Article.id, Article.url, Article.title, Article.published)
    return {
        row.id: LinkedStory.of(valid_url(row.url), row.title, row.published)
        for chunk in chunks(article_ids)
        for row in connection.execute(query.where(Article.id.in_(chunk)))
    }


def mark_refused(connection: Connection, share_filter: ShareFilter[int]) -> None:
    """Mark the posts that the filter has refused, with their reposts and likes, whenever they were stored."""
    for article_id, refused in share_filter.refused.items():
        for ids in chunks(refused):
            passed_on = Engagement.parent_id.in_(ids) & (Engagement.kind != "reply")
            _mark(connection, Engagement.article_id == article_id, Engagement.post_id.in_(ids) | passed_on)


def filter_stored(connection: Connection) -> None:
    """Filter everything that is stored, as an upgrade has to."""
    linked = linked_stories(connection, connection.scalars(select(Article.id)).all())
    post = (Engagement.account, Engagement.kind, Engagement.post_id, Engagement.parent_id)
    query = select(Engagement.article_id, *post, Engagement.created_at, Engagement.text)
    share_filter, without_id = ShareFilter[int](), []
    for row in connection.execute(query.execution_options(yield_per=20_000)):
        article_id, account, kind, post_id, parent_id, created_at, text = row
        stored = PossibleShare(account, kind, post_id, parent_id, created_at, text or "")
        if not share_filter.admits(article_id, linked[article_id], stored) and not post_id:
            without_id.append({"article_id": article_id, "account": account, "kind": kind, "post_id": ""})
    mark_refused(connection, share_filter)
    for key in without_id:
        _mark(connection, *(getattr(Engagement, name) == value for name, value in key.items()))


def _mark(connection: Connection, *which: ColumnElement[bool]) -> None:
    marking = update(Engagement).where(Engagement.counts, *which).values(counts=False)
    for chunk in chunks(set(connection.scalars(marking.returning(Engagement.account)))):
        connection.execute(update(Account).where(Account.key.in_(chunk)).values(stale=True))
