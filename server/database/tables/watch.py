"""What Watch keeps: its place in the stream, its sources, links with their first posts, and results."""

from enum import IntEnum
from typing import Any

from sqlalchemy import JSON, BigInteger, Double, ForeignKey, Index, text
from sqlalchemy.orm import Mapped, mapped_column

from server.database.connection import Base


def _partial(*columns: str, where: str) -> Index:
    return Index(None, *columns, sqlite_where=text(where), postgresql_where=text(where))


class WatchState(Base):
    """One row, made when Watch is first turned on."""

    __tablename__ = "watch_state"

    id: Mapped[int] = mapped_column(primary_key=True)
    on: Mapped[bool] = mapped_column(default=False)
    with_stream: Mapped[bool] = mapped_column(default=True)
    holder: Mapped[str | None]  # the one process that listens
    held_until: Mapped[float] = mapped_column(Double, default=0)
    connected: Mapped[bool] = mapped_column(default=False)
    error: Mapped[str | None]
    stream_url: Mapped[str | None]  # a cursor means nothing to another host
    cursor: Mapped[int | None] = mapped_column(BigInteger)
    stream_time: Mapped[float | None] = mapped_column(Double)  # of the latest event
    behind: Mapped[float] = mapped_column(Double, default=0)  # how old that event was on arrival
    clock_error: Mapped[float] = mapped_column(Double, server_default="0")  # ours less the stream's
    vetted_up_to: Mapped[int] = mapped_column(BigInteger, server_default="0")  # an id in `seen_links`
    webhook_error: Mapped[str | None]
    events: Mapped[int] = mapped_column(BigInteger, default=0)
    malformed: Mapped[int] = mapped_column(BigInteger, default=0)
    tidied_at: Mapped[float] = mapped_column(Double, default=0)  # when old rows were last deleted
    bytes_used: Mapped[int] = mapped_column(BigInteger, default=0)  # measured then, and estimated since


class WatchGap(Base):
    """A stretch of the stream that was missed and could not be replayed."""

    __tablename__ = "watch_gaps"

    start: Mapped[float] = mapped_column(Double, primary_key=True)
    end: Mapped[float] = mapped_column(Double)


class WatchSource(Base):
    __tablename__ = "watch_sources"

    kind: Mapped[str] = mapped_column(primary_key=True)
    value: Mapped[str] = mapped_column(primary_key=True)
    account: Mapped[str | None]  # a listed account's key, once it is known
    place: Mapped[dict[str, Any]] = mapped_column(JSON, default=dict)  # how far it has been read
    due_at: Mapped[float] = mapped_column(Double, default=0)
    read_at: Mapped[float | None] = mapped_column(Double)
    error: Mapped[str | None]


class WatchLink(Base):
    """Every link that was seen. It becomes a story when it is due for its first check."""

    __tablename__ = "watch_links"
    __table_args__ = (
        _partial("last_at", where="NOT is_story"),
        _partial("rank", "last_at", where="rank IS NOT NULL"),
        _partial("due_at", where="due_at IS NOT NULL"),
        {"sqlite_with_rowid": False},
    )

    key: Mapped[str] = mapped_column(primary_key=True)  # as `link` in `articles`
    url: Mapped[str | None]  # a replayed story may have none
    moved_to: Mapped[str | None]  # the key of the page that it redirects to, which takes its posts
    first_at: Mapped[float] = mapped_column(Double)
    last_at: Mapped[float] = mapped_column(Double)
    posts: Mapped[int]
    reposts: Mapped[int]
    spread: Mapped[list[list[float]] | None] = mapped_column(JSON(none_as_null=True))
    full: Mapped[bool]  # it has had its ten accounts, so no later post is a first one
    is_story: Mapped[bool]
    found_by: Mapped[str | None]
    due_at: Mapped[float | None] = mapped_column(Double)
    claimed_until: Mapped[float] = mapped_column(Double)
    verdict: Mapped[str | None]
    risk: Mapped[float | None] = mapped_column(Double)
    tier: Mapped[int | None]  # these three as in server/watch/ranking.py
    heat: Mapped[float] = mapped_column(Double, server_default="0")
    rank: Mapped[float | None] = mapped_column(Double)


class WatchPost(Base):
    """One of a link's first posts."""

    __tablename__ = "watch_posts"
    __table_args__ = (
        Index(None, "account", "post_id"),
        _partial("looked_up_at", where="looked_up_at IS NOT NULL"),
        {"sqlite_with_rowid": False},
    )

    link: Mapped[str] = mapped_column(ForeignKey(WatchLink.key, ondelete="CASCADE"), primary_key=True)
    account: Mapped[str] = mapped_column(primary_key=True)
    post_id: Mapped[str] = mapped_column(primary_key=True)
    at: Mapped[float | None] = mapped_column(Double)
    text: Mapped[str]  # empty for a streamed post until its author is vetted
    # Only for a post that was polled, since no stream will announce its deletion.
    handle: Mapped[str | None]
    locator: Mapped[str | None]
    looked_up_at: Mapped[float | None] = mapped_column(Double)


class Staleness(IntEnum):
    """What has changed since a story was judged. The highest is judged again first."""

    EVIDENCE = 1
    SHARERS = 2  # a story in their records was labelled
    LABEL = 3


class WatchStory(Base):
    """A link's page and latest result. They are large, so they lie apart from the counts that change."""

    __tablename__ = "watch_stories"
    __table_args__ = (
        _partial("flagged_at", where="flagged_at IS NOT NULL"),
        _partial("stale", where="stale IS NOT NULL"),
        Index(None, "listed_at"),
        _partial("webhook_due_at", where="webhook_due_at IS NOT NULL"),
    )

    link: Mapped[str] = mapped_column(ForeignKey(WatchLink.key, ondelete="CASCADE"), primary_key=True)
    listed_at: Mapped[float] = mapped_column(Double)
    flagged_at: Mapped[float | None] = mapped_column(Double)  # when it gave its one alert
    webhook_due_at: Mapped[float | None] = mapped_column(Double)
    dismissed: Mapped[bool] = mapped_column(default=False)
    label: Mapped[str | None]  # the one that its result knows of
    stale: Mapped[int | None]  # a `Staleness`
    case_id: Mapped[int | None]  # at the desk
    read_at_posts: Mapped[int]
    retries: Mapped[int] = mapped_column(default=0)
    words: Mapped[str]  # for topics
    result: Mapped[bytes]  # compressed JSON, like `page`
    page: Mapped[bytes] = mapped_column(deferred=True)


class WatchAccount(Base):
    """What an account's holder has asked of those who read Bluesky from outside."""

    __tablename__ = "watch_accounts"
    __table_args__ = ({"sqlite_with_rowid": False},)

    digest: Mapped[str] = mapped_column(primary_key=True)  # of the key, so that the list names nobody
    hides_from_visitors: Mapped[bool] = mapped_column(default=False)
    opts_out: Mapped[bool] = mapped_column(default=False)
    vetted_until: Mapped[float] = mapped_column(Double, default=0)  # when to vet it again; 0 if never vetted
