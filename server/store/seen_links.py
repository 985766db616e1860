"""Accounts' links to rated sites, as a stream delivers them. Nothing here commits.

Most accounts are seen once, so a link takes one row and its account takes none.
"""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from sqlalchemy import bindparam, delete, func, insert, select

from ml.accounts.shares import passes_on
from ml.inputs.urls import site_of, valid_url
from server.database.connection import chunks, db, write_lock
from server.database.tables.accounts import SeenLink
from server.evidence.ratings.lookup import current_ratings
from server.store.accounts import erased
from server.store.keys import link_key

ROW_BYTES = 400  # with its index entry, in either database
_LONGEST_URL = 500  # so that rows stay near that size
_MOST_AT_ONCE = 50_000  # deleted in one call, as other writers wait meanwhile


class SeenPost(NamedTuple):
    """A post, or a repost with the links and text of what it reposts."""

    account: str
    post_id: str
    posted_at: float | None
    links: Sequence[str]
    text: str = ""


def note_posts(posts: Iterable[SeenPost]) -> int:
    """Keep the links that these posts share to rated sites, and say how many there were.

    Until a list is imported any site may turn out to be rated, so only platforms are left out.
    """
    ratings = current_ratings()
    rows = []
    for post in posts:
        for url in filter(None, map(valid_url, post.links)):
            site = site_of(url)
            rating = ratings.brief(site, url)
            wanted = rating.score is not None if ratings.lists else rating.grade != "platform"
            if wanted and len(url) <= _LONGEST_URL and passes_on(post.text, post.links):
                rows.append(
                    {
                        "account": post.account,
                        "post_id": post.post_id,
                        "posted_at": post.posted_at,
                        "link": link_key(url),
                        "site": site,
                        "url": url,
                    }
                )
    if not rows:
        return 0
    write_lock()
    gone = erased({str(row["account"]) for row in rows})
    if rows := [row for row in rows if row["account"] not in gone]:
        db.session.connection().execute(insert(SeenLink), rows)
    return len(rows)


def forget_posts(posts: Collection[tuple[str, str]]) -> None:
    """Takes (account, post id) pairs. Those that were never kept are ignored."""
    if posts:
        write_lock()
        which = (SeenLink.account == bindparam("author"), SeenLink.post_id == bindparam("post"))
        pairs = [{"author": account, "post": post_id} for account, post_id in posts]
        db.session.connection().execute(delete(SeenLink).where(*which), pairs)


def forget_accounts(keys: Iterable[str]) -> None:
    for chunk in chunks(keys):
        write_lock()
        db.session.connection().execute(delete(SeenLink).where(SeenLink.account.in_(chunk)))


def _id_range() -> range:
    first, last = (db.session.scalar(select(end(SeenLink.id))) for end in (func.min, func.max))
    return range(first, last + 1) if first is not None and last is not None else range(0)


def bytes_used() -> int:
    """An estimate that errs high, and reads no rows."""
    return len(_id_range()) * ROW_BYTES


def trim(max_bytes: int, before: float = 0) -> int:
    """Forget some of the oldest links that pass the cap or were posted before this time.

    Returns how many went. Commit and call it again until that is zero.
    """
    write_lock()
    first_kept = _id_range().stop - max_bytes // ROW_BYTES
    oldest = select(SeenLink.id).order_by(SeenLink.id).limit(_MOST_AT_ONCE)
    expired = (SeenLink.id < first_kept) | (func.coalesce(SeenLink.posted_at, 0) < before)
    return db.session.connection().execute(delete(SeenLink).where(SeenLink.id.in_(oldest), expired)).rowcount
