"""Removing posts, accounts and links, with every copy that Watch made of them. Nothing here commits."""

from collections import Counter
from collections.abc import Collection
from typing import Any

from sqlalchemy import ColumnElement, delete, exists, select

from server.database.connection import chunks, db, write_lock
from server.database.tables.accounts import SeenLink
from server.database.tables.articles import Article, Engagement
from server.database.tables.labels import LabelEntry
from server.database.tables.watch import WatchLink, WatchPost, WatchStory
from server.store import seen_links
from server.store.articles import remove_engagements
from server.watch import links
from server.watch.posts import kept_posts
from server.watch.results import StoredResult, drop_unused_accounts

IS_LABELLED = exists().where(Article.link == WatchLink.key, Article.ground.in_(("analyst", "corpus")))
_AT_ONCE = 100  # a query with two IN lists tries every pair of their values
_MOST_JUDGED_AGAIN = 50  # a busy account is among the first sharers of hundreds of stories


def forget_posts(posts: Collection[tuple[str, str]]) -> None:
    """Takes (account, post id) pairs. Those that were never kept are ignored."""
    for chunk in chunks(posts, _AT_ONCE):
        accounts, ids = map(set, zip(*chunk, strict=True))
        if remove_engagements(Engagement.account.in_(accounts), Engagement.post_id.in_(ids)):
            drop_unused_accounts(accounts)
        _judge_again_if_on_record(accounts, ids)
        # `+ ""` stops the planner from using the index for post ids, so it does one search for each account.
        _remove_first_posts(WatchPost.account.in_(accounts), (WatchPost.post_id + "").in_(ids))
    seen_links.forget_posts(posts)


def _judge_again_if_on_record(accounts: Collection[str], post_ids: Collection[str]) -> None:
    """A post in its author's record has counted toward the other stories that the author shared."""
    on_record = select(SeenLink.account).where(SeenLink.account.in_(accounts), SeenLink.post_id.in_(post_ids))
    if authors := set(db.session.connection().scalars(on_record)):
        shared = select(WatchPost.link).where(WatchPost.account.in_(authors))
        links.mark_stale(WatchLink.key.in_(shared), most=_MOST_JUDGED_AGAIN)


def forget_accounts(keys: Collection[str]) -> None:
    seen_links.forget_accounts(keys)
    for chunk in chunks(keys):
        remove_engagements(Engagement.account.in_(chunk))
        drop_unused_accounts(chunk)
        _remove_first_posts(WatchPost.account.in_(chunk))


def judge_again_without(key: str) -> None:
    """After an account was withheld or let back, the stories that it shared are checked anew."""
    write_lock()
    shared = links.load(db.session.scalars(select(WatchPost.link).filter_by(account=key)).all()).values()
    for link in shared:
        if link.is_story:
            link.ask_for_check()
    links.save(shared)


def posts_of(key: str) -> list[dict[str, Any]]:
    """What Watch keeps of an account, for its holder."""
    columns = (WatchPost.post_id, WatchPost.at.label("created_at"), WatchPost.text, WatchLink.url)
    rows = db.session.execute(select(*columns).join(WatchLink).where(WatchPost.account == key))
    return [row._asdict() for row in rows]


def _remove_first_posts(*which: ColumnElement[bool]) -> None:
    removal = delete(WatchPost).where(*which).returning(WatchPost.link)
    removed = Counter(db.session.connection().scalars(removal))
    if not removed:
        return
    affected, left = links.load(removed), kept_posts(removed)
    for key, link in affected.items():
        link.count(link.last_at, posts=-min(removed[key], link.posts))
        if link.is_story:
            link.ask_for_check()
    links.save(affected.values())
    for chunk in chunks(removed):
        for story in db.session.scalars(select(WatchStory).where(WatchStory.link.in_(chunk))):
            result, remaining = StoredResult.unpack(story.result), left[story.link]
            present = {(post.account, post.url) for post in remaining}
            result.keep_sharers(lambda sharer: (sharer.account, sharer.post_url) in present)  # noqa: B023
            story.result = result.pack()
    db.session.flush()
    forget_links([key for key, link in affected.items() if not link.posts and not link.found_by])


def forget_links(keys: Collection[str]) -> None:
    """Labelled stories stay, and so does whatever was collected or imported for the same link."""
    execute = db.session.connection().execute
    for asked in chunks(keys, 1_000):
        chunk = execute(select(WatchLink.key).where(WatchLink.key.in_(asked), ~IS_LABELLED)).scalars().all()
        if article_ids := execute(select(Article.id).where(Article.key.in_(chunk))).scalars().all():
            _forget_shared_posts(article_ids)
        execute(delete(WatchLink).where(WatchLink.key.in_(chunk)))


def _forget_shared_posts(article_ids: Collection[int]) -> None:
    execute = db.session.connection().execute
    from_watch = (
        Engagement.article_id.in_(article_ids),
        exists().where(WatchPost.account == Engagement.account, WatchPost.post_id == Engagement.post_id),
    )
    accounts = set(execute(select(Engagement.account).where(*from_watch)).scalars())
    remove_engagements(*from_watch)
    drop_unused_accounts(accounts)
    unused = [~exists().where(table.article_id == Article.id) for table in (Engagement, LabelEntry)]
    execute(delete(Article).where(Article.id.in_(article_ids), Article.text.is_(None), *unused))
