"""The words of streamed posts. They wait in memory, and are stored only once their author is vetted."""

from collections.abc import Sequence
from contextlib import suppress
from threading import Lock

from cachetools import FIFOCache
from sqlalchemy import update

from server.collectors.base import parse_each
from server.collectors.bluesky_client import BlueskyClient
from server.collectors.faults import MALFORMED, PlatformError
from server.database.connection import db
from server.database.tables.watch import WatchPost
from server.watch.posts import KeptPost

LONGEST = 500

_waiting: FIFOCache[str, str] = FIFOCache(30_000)  # by post id; about half an hour of the stream
_lock = Lock()


def remember(post_id: str, text: str) -> None:
    with _lock:
        _waiting[post_id] = text[:LONGEST]


def fetch_missing(client: BlueskyClient, vetted: Sequence[KeptPost]) -> None:
    """For posts that are older than this process's memory, or that another process read from the stream."""
    ids = [post.post_id for post in vetted if post.is_streamed and not post.text]
    if missing := [post_id for post_id in ids if post_id not in _waiting]:
        with suppress(PlatformError, *MALFORMED):  # the post is then shown without its words
            views = client.ask("app.bsky.feed.getPosts", uris=missing)["posts"]
            parse_each(lambda view: remember(view["uri"], view["record"]["text"].replace("\0", "")), views)


def store(vetted: Sequence[KeptPost]) -> None:
    for post in vetted:
        with _lock:
            text = None if post.text else _waiting.get(post.post_id)
        if text:
            this = update(WatchPost).filter_by(link=post.link, account=post.account, post_id=post.post_id)
            db.session.connection().execute(this.values(text=text))
