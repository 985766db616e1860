"""Accounts, their dated handles, their links in a stream, and the ones that were erased."""

from sqlalchemy import BigInteger, Double, ForeignKey, Index, Integer, column, false, true
from sqlalchemy.orm import Mapped, mapped_column

from server.database.connection import Base

_STALE = column("stale").is_(True)


class Account(Base):
    __tablename__ = "accounts"
    __table_args__ = (
        Index(None, "stale", sqlite_where=_STALE, postgresql_where=_STALE),
        {"sqlite_with_rowid": False},  # a look-up then reads one page, not an index's and the table's
    )

    key: Mapped[str] = mapped_column(primary_key=True)  # "x:ID", "bluesky:DID" or "mastodon:URI"
    handle: Mapped[str | None]
    followers: Mapped[int | None] = mapped_column(BigInteger)
    following: Mapped[int | None] = mapped_column(BigInteger)
    posts: Mapped[int | None] = mapped_column(BigInteger)
    verified: Mapped[bool | None]
    has_location: Mapped[bool | None]
    created_at: Mapped[float | None] = mapped_column(Double)
    withheld: Mapped[bool] = mapped_column(server_default=false())  # its holder's dispute was accepted
    feed_read: Mapped[bool] = mapped_column(server_default=false())  # so its record is a fair sample

    # The tally, kept here so that a look-up reads one row. While it is stale, readers count afresh.
    stale: Mapped[bool] = mapped_column(server_default=true())
    real_stories: Mapped[int] = mapped_column(server_default="0")
    fake_stories: Mapped[int] = mapped_column(server_default="0")
    real_tenths: Mapped[int] = mapped_column(server_default="0")
    fake_tenths: Mapped[int] = mapped_column(server_default="0")
    rated_links: Mapped[int] = mapped_column(server_default="0")
    low_rated_links: Mapped[int] = mapped_column(server_default="0")
    picked_fake_stories: Mapped[int] = mapped_column(server_default="0")
    picked_low_links: Mapped[int] = mapped_column(server_default="0")


class Handle(Base):
    """Handles get reassigned, so the latest sighting wins."""

    __tablename__ = "handles"

    alias: Mapped[str] = mapped_column(primary_key=True)  # "platform:handle", in lower case
    account: Mapped[str] = mapped_column(
        ForeignKey(Account.key, ondelete="CASCADE"), primary_key=True, index=True
    )
    seen_at: Mapped[float] = mapped_column(Double)


class SeenLink(Base):
    """A link that an account shared in a stream. It needs no row in `accounts` or `articles`."""

    __tablename__ = "seen_links"
    __table_args__ = (Index(None, "account", "id"),)

    id: Mapped[int] = mapped_column(BigInteger().with_variant(Integer, "sqlite"), primary_key=True)
    account: Mapped[str]
    post_id: Mapped[str]
    posted_at: Mapped[float | None] = mapped_column(Double)
    link: Mapped[str]  # as in `articles`
    site: Mapped[str]
    url: Mapped[str]


class ErasedAccount(Base):
    __tablename__ = "erased_accounts"

    digest: Mapped[str] = mapped_column(primary_key=True)  # of the key, so that the list names nobody
