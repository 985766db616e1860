"""Storing what was collected: the `Store` that a gathering is given.

Each call commits, so a later fault loses none of it.
"""

from collections.abc import Sequence
from time import time

from ml.accounts.engagements import account_key
from ml.schema.inputs import AccountInput, EngagementInput
from server.collectors.base import PlatformPost
from server.collectors.gathering import StoryPost
from server.database.connection import db, insert_new
from server.database.tables.collecting import CollectedPost
from server.store import rulings
from server.store.accounts import erased, mark_feed_read, save_accounts
from server.store.articles import articles_for_links, save_engagements
from server.watch import intake
from server.watch.events import AccountGone
from server.watch.visibility import hidden

MAX_LINKS = 100  # as in any engagement


def key_of(account: AccountInput) -> str:
    return account_key(account.platform, account.id)


def keep(shares: Sequence[StoryPost], profiles: Sequence[AccountInput] = (), *, picked: bool = False) -> None:
    """A link that nobody shared leaves no trace."""
    if profiles:
        save_accounts(profiles, time())
    if shares:
        article_ids = articles_for_links([share.url for share in shares])
        rulings.refresh(set(article_ids))
        keep_posts(list(zip(article_ids, (share.post for share in shares), strict=True)), picked)
    db.session.commit()


def mark_read(account: AccountInput) -> None:
    mark_feed_read(key_of(account))
    db.session.commit()


def forget(platform: str, account_id: str) -> None:
    intake.take([AccountGone(account_key(platform, account_id))])
    db.session.commit()


def is_erased(account: AccountInput) -> bool:
    return bool(erased([key_of(account)]))


def is_hidden(account: AccountInput) -> bool:
    return bool(hidden([key_of(account)]))


def keep_posts(posts: Sequence[tuple[int, PlatformPost]], picked: bool = False) -> None:
    """Store (article id, post) pairs, without committing."""
    now = time()
    save_accounts([post.author for _, post in posts], now)
    save_engagements([(article_id, _engagement(post)) for article_id, post in posts], picked)
    gone = erased({key_of(post.author) for _, post in posts})
    rows = {
        (key, post.id): {
            "account": key,
            "post_id": post.id,
            "platform": post.author.platform,
            "locator": post.locator,
            "checked_at": now,
        }
        for _, post in posts
        if (key := key_of(post.author)) not in gone
    }
    insert_new(CollectedPost, list(rows.values()))


def _engagement(post: PlatformPost) -> EngagementInput:
    return EngagementInput(
        platform=post.author.platform,
        account_id=post.author.id,
        id=post.id,
        kind=post.kind,
        text=post.text or None,
        links=tuple(post.links[:MAX_LINKS]),
        created_at=post.created_at,
        parent_id=post.parent_id,
    )
