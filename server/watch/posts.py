"""Reading a link's first posts."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import UTC, datetime
from math import inf
from typing import NamedTuple

from sqlalchemy import bindparam, select

from ml.schema.inputs import AccountInput
from server.collectors.base import PlatformPost, parse_each
from server.database.connection import chunks, db
from server.database.tables.watch import WatchPost
from server.store.keys import link_key
from server.watch import links
from server.watch.links import FIRST_POSTS
from server.watch.visibility import hidden


class KeptPost(NamedTuple):
    link: str
    account: str
    post_id: str
    at: float | None
    text: str
    handle: str | None = None
    locator: str | None = None
    looked_up_at: float | None = None

    @property
    def moment(self) -> datetime | None:
        return None if self.at is None else datetime.fromtimestamp(self.at, UTC)

    @property
    def is_streamed(self) -> bool:
        return self.locator is None and self.post_id.startswith("at://")

    @property
    def author(self) -> AccountInput:
        platform, _, account_id = self.account.partition(":")
        return AccountInput.model_validate({"id": account_id, "platform": platform, "handle": self.handle})

    @property
    def url(self) -> str | None:
        """Where people can read it."""
        if self.post_id.startswith("at://"):
            return f"https://bsky.app/profile/{self.post_id[5:].replace('/app.bsky.feed.post/', '/post/')}"
        return self.post_id if self.post_id.startswith(("https://", "http://")) else None


_BY_LINK = select(*(getattr(WatchPost, name) for name in KeptPost._fields)).where(
    WatchPost.link.in_(bindparam("keys"))
)


def _time_order(post: KeptPost) -> tuple[float, str, str]:
    return inf if post.at is None else post.at, post.account, post.post_id


def kept_posts(keys: Collection[str]) -> dict[str, list[KeptPost]]:
    """By link, earliest first."""
    execute, by_link = db.session.connection().execute, defaultdict(list)
    for chunk in chunks(keys):
        rows = execute(_BY_LINK, {"keys": chunk}).all()
        for post in sorted(map(KeptPost._make, rows), key=_time_order):
            by_link[post.link].append(post)
    return by_link


def _first_ten(posts: Sequence[KeptPost]) -> list[KeptPost]:
    """An account's repeats yield their places to other accounts, so that it cannot crowd them out."""
    earliest = {post.account: post for post in reversed(posts)}
    chosen = sorted(posts, key=lambda post: post is not earliest[post.account])[:FIRST_POSTS]
    return sorted(chosen, key=_time_order)


def first_posts(key: str) -> list[KeptPost]:
    """The posts that a link is judged on."""
    posts = kept_posts([key])[key]
    left_out = hidden({post.account for post in posts})
    return _first_ten([post for post in posts if post.account not in left_out])


def seen_posts(url: str) -> list[PlatformPost]:
    """A link's first posts as collectors give them. Their authors' profiles may not have been read yet."""

    def collected(post: KeptPost) -> PlatformPost:
        return PlatformPost(
            id=post.post_id,
            author=post.author,
            locator=post.locator or post.post_id,
            created_at=post.moment,
            text=post.text,
            links=[url],
        )

    link = links.load_followed([key := link_key(url)]).get(key)
    return parse_each(collected, first_posts(link.key) if link else ())


def still_kept(accounts: Collection[str]) -> set[str]:
    """Those of these accounts that have a post here."""
    return set(db.session.scalars(select(WatchPost.account).where(WatchPost.account.in_(accounts))))
