"""Storing articles and their engagements."""

from collections.abc import Sequence

from sqlalchemy import ColumnElement, delete, select

from ml.accounts.shares import PossibleShare, ShareFilter
from ml.inputs.urls import full_url, site_of, unwrap, url_key
from ml.schema.inputs import EngagementInput
from server.database.connection import chunks, db, insert_new, upsert, write_lock
from server.database.tables.accounts import Account
from server.database.tables.articles import Article, Engagement
from server.store import tallies
from server.store.accounts import erased
from server.store.keys import link_key, story_key
from server.store.shares import linked_stories, mark_refused


def articles_for_links(urls: Sequence[str]) -> list[int]:
    """Each link's own article, made if need be; it joins the story of any corpus row with that link.

    After giving it a label or posts, call `rulings.refresh`.
    """
    write_lock()
    ids: dict[str, int] = {}
    for chunk in chunks(urls, 1_000):
        links = {link_key(url): url for url in chunk}
        known = db.session.execute(select(Article.link, Article.story).where(Article.link.in_(links)))
        stories = dict(known.all())
        rows = [
            {
                "key": link,
                "link": link,
                "url": full_url(unwrap(url, archives=False)),
                "site": site_of(url),
                "story": stories.get(link) or story_key(url_key(url)),
            }
            for link, url in links.items()
        ]
        insert_new(Article, rows)
        ids |= ids_by_key(list(links))
    return [ids[link_key(url)] for url in urls]


def ids_by_key(keys: Sequence[str]) -> dict[str, int]:
    return dict(db.session.execute(select(Article.key, Article.id).where(Article.key.in_(keys))).all())


def save_engagements(
    engagements: Sequence[tuple[int, EngagementInput]],
    picked: bool = False,
    share_filter: ShareFilter[int] | None = None,
) -> None:
    """Add those of these (article id, engagement) pairs that are new. Erased accounts stay out.

    `picked` says that they were found by searching for their link, which is no fair sample of an account.
    An import that comes in several calls passes the same `share_filter` to each, and then to `mark_refused`.
    """
    write_lock()
    in_use = share_filter or ShareFilter[int]()
    linked = linked_stories(db.session.connection(), {article_id for article_id, _ in engagements})
    posts = [(article_id, PossibleShare.of(engagement)) for article_id, engagement in engagements]
    accounts = {post.account for _, post in posts}
    accounts -= erased(accounts)
    rows = [
        {
            "article_id": article_id,
            "account": post.account,
            "kind": post.kind,
            "post_id": post.id or "",
            "parent_id": post.parent_id,
            "created_at": post.posted_at,
            "text": post.text or None,
            "counts": in_use.admits(article_id, linked[article_id], post),
            "picked": picked,
        }
        for article_id, post in posts
        if post.account in accounts
    ]
    if not rows:
        return
    insert_new(Account, [{"key": key} for key in sorted(accounts)])
    insert = upsert(Engagement)
    db.session.execute(
        insert.on_conflict_do_update(
            index_elements=["article_id", "account", "kind", "post_id"],
            set_={"picked": False},
            where=Engagement.picked & ~insert.excluded.picked,
        ),
        rows,
    )
    tallies.mark_stale(accounts)
    if share_filter is None:
        mark_refused(db.session.connection(), in_use)


def remove_engagements(*which: ColumnElement[bool]) -> int:
    write_lock()
    accounts = db.session.scalars(delete(Engagement).where(*which).returning(Engagement.account)).all()
    tallies.mark_stale(set(accounts))
    return len(accounts)
