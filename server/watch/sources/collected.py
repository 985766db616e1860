"""Posts that are polled from a platform through its collector."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from time import time

from sqlalchemy import select, update

from ml.accounts.engagements import account_key
from server.collectors.base import PlatformPost
from server.collectors.faults import PlatformError
from server.collectors.service import open_collector
from server.database.connection import chunks, db
from server.database.tables.watch import WatchPost
from server.watch import intake
from server.watch.events import LinkPost, PostDeleted

LOOK_AGAIN_AFTER = 900
_MOST_LOOKED_UP = 200  # in one round, to stay within the platforms' rate limits


def link_posts(posts: Iterable[PlatformPost], found_by: str | None = None) -> list[LinkPost]:
    """The posts and reposts that carry links, earliest first."""
    return [
        LinkPost(
            account_key(post.author.platform, post.author.id),
            post.id,
            post.moment,
            post.links,
            post.text,
            is_repost=post.kind == "repost",
            handle=post.author.handle,
            is_polled=True,
            locator=post.locator,
            found_by=found_by,
        )
        for post in sorted(posts, key=lambda post: post.moment)
        if post.links and post.created_at and post.kind in ("post", "repost")
    ]


def mirror_deletions() -> None:
    """No stream announces that a polled post was deleted, so each is looked up again."""
    overdue = (
        select(WatchPost.account, WatchPost.post_id, WatchPost.locator)
        .where(WatchPost.looked_up_at < time() - LOOK_AGAIN_AFTER)
        .order_by(WatchPost.looked_up_at)
    )
    by_server: dict[tuple[str, str], dict[str, PostDeleted]] = defaultdict(dict)
    for account, post_id, locator in db.session.execute(overdue.limit(_MOST_LOOKED_UP)):
        server = account.partition(":")[0], (locator or "").rpartition(" ")[0]
        by_server[server][locator or ""] = PostDeleted(account, post_id)
    db.session.commit()
    for (platform, _), posts in by_server.items():
        found: dict[str, PlatformPost | None] = {}
        with suppress(PlatformError), open_collector(platform, {}) as collector:  # a doubt removes nothing
            for batch in chunks(posts, collector.posts_per_lookup):
                found |= collector.lookup(batch)
        intake.take(posts[locator] for locator, post in found.items() if post is None and locator in posts)
        accounts, ids = zip(*posts.values(), strict=True)
        asked = (WatchPost.account.in_(accounts), WatchPost.post_id.in_(ids), WatchPost.locator.is_not(None))
        db.session.execute(update(WatchPost).where(*asked).values(looked_up_at=time()))
        db.session.commit()
