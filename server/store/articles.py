"""Storing articles and their engagements."""

from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import ColumnElement, delete, select

from ml.evidence import account_key, timestamp
from ml.records import EngagementInput
from ml.urls import full_url, site_of, url_key
from server.database.connection import chunks, db, insert_new, write_lock
from server.database.tables.accounts import Account
from server.database.tables.articles import Article, Engagement
from server.store import tallies
from server.store.accounts import erased
from server.store.keys import link_key, story_key


def articles_for_links(urls: Sequence[str]) -> list[int]:
    """Each link's own article, made if need be; it joins the story of any corpus row with that link.

    Whoever then gives it a label or posts refreshes its standing.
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
                "url": full_url(url),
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


def save_engagements(engagements: Sequence[tuple[int, EngagementInput]], picked: bool = False) -> None:
    """Add those of these (article id, engagement) pairs that are new. Erased accounts stay out.

    `picked` says that they were found by searching for their link, which is no fair sample of an account.
    """
    write_lock()
    rows: list[Mapping[str, Any]] = [
        {
            "article_id": article_id,
            "account": account_key(e.platform, e.account_id),
            "kind": e.kind,
            "post_id": e.id or "",
            "parent_id": e.parent_id,
            "created_at": timestamp(e.created_at),
            "text": e.text,
            "picked": picked,
        }
        for article_id, e in engagements
    ]
    accounts = {row["account"] for row in rows}
    accounts -= erased(accounts)
    insert_new(Account, [{"key": key} for key in sorted(accounts)])
    insert_new(Engagement, [row for row in rows if row["account"] in accounts])
    tallies.mark_stale(accounts)


def remove_engagements(*which: ColumnElement[bool]) -> int:
    write_lock()
    accounts = db.session.scalars(delete(Engagement).where(*which).returning(Engagement.account)).all()
    tallies.mark_stale(set(accounts))
    return len(accounts)
