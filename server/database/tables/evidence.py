"""Imported site ratings, fact-checks and news. All is in the database, so every machine sees the same."""

from sqlalchemy import BigInteger, Double, ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from server.database.connection import Base
from server.database.tables.articles import Article


class Feed(Base):
    """A list of ratings or the fact-check feed: what is in use, and how its last fetch went."""

    __tablename__ = "feeds"

    name: Mapped[str] = mapped_column(primary_key=True)
    size: Mapped[int] = mapped_column(default=0)
    date: Mapped[str | None]
    imported_at: Mapped[float | None] = mapped_column(Double)
    kept_fresh: Mapped[bool] = mapped_column(default=False)
    failed_at: Mapped[float | None] = mapped_column(Double)
    error: Mapped[str | None]


class Edition(Base):
    """Something that each process keeps in memory. Its `stamp` changes whenever it does."""

    __tablename__ = "editions"

    name: Mapped[str] = mapped_column(primary_key=True)
    stamp: Mapped[str]
    content: Mapped[bytes]


class SiteOverride(Base):
    __tablename__ = "site_overrides"

    site: Mapped[str] = mapped_column(primary_key=True)
    grade: Mapped[str]
    note: Mapped[str]
    date: Mapped[str]


class StoredCheck(Base):
    __tablename__ = "fact_checks"
    __table_args__ = ({"sqlite_autoincrement": True},)  # the word index may still hold a deleted id

    id: Mapped[int] = mapped_column(primary_key=True)
    key: Mapped[str] = mapped_column(unique=True)
    given_id: Mapped[str | None]
    claim: Mapped[str]
    title: Mapped[str | None]
    subtitle: Mapped[str | None]
    rating: Mapped[str | None]
    publisher: Mapped[str | None]
    url: Mapped[str | None]
    date: Mapped[str | None]
    language: Mapped[str | None]  # as its markup declares it
    explanation: Mapped[str | None]
    home: Mapped[str | None] = mapped_column(index=True)  # its site; on a platform, a digest of its page
    # When the published feed last had it. Without one, the operator added it.
    feed_run: Mapped[float | None] = mapped_column(Double)


class RatingMapping(Base):
    """What a rating that is not built in means."""

    __tablename__ = "rating_mappings"

    publisher: Mapped[str] = mapped_column(primary_key=True)  # empty for every publisher
    rating: Mapped[str] = mapped_column(primary_key=True)
    meaning: Mapped[str]


class Appearance(Base):
    """A page where a checked claim appeared."""

    __tablename__ = "appearances"
    __table_args__ = ({"sqlite_with_rowid": False},)

    page: Mapped[str] = mapped_column(primary_key=True)  # a digest, as links can outgrow an index
    check_key: Mapped[str] = mapped_column(primary_key=True, index=True)


class StoredReport(Base):
    """A well-rated outlet's recent story."""

    __tablename__ = "news_reports"
    __table_args__ = ({"sqlite_autoincrement": True},)  # the search index may still hold a deleted id

    id: Mapped[int] = mapped_column(primary_key=True)
    key: Mapped[str] = mapped_column(unique=True)  # a digest of its link's key
    url: Mapped[str]
    site: Mapped[str]
    title: Mapped[str]
    summary: Mapped[str]
    published: Mapped[float] = mapped_column(Double)


class CopyMark(Base):
    """A fingerprint of the text of a story that people have ruled on, by which its copies find it."""

    __tablename__ = "copy_marks"
    __table_args__ = ({"sqlite_with_rowid": False},)

    mark: Mapped[int] = mapped_column(BigInteger, primary_key=True)
    article_id: Mapped[int] = mapped_column(
        ForeignKey(Article.id, ondelete="CASCADE"), primary_key=True, index=True
    )
