"""Articles, who engaged with them, and each site's record."""

from sqlalchemy import Double, ForeignKey, Index, false, true
from sqlalchemy.orm import Mapped, mapped_column

from server.database.connection import Base
from server.database.tables.accounts import Account


class Article(Base):
    __tablename__ = "articles"

    id: Mapped[int] = mapped_column(primary_key=True)
    key: Mapped[str] = mapped_column(unique=True)  # a digest of the link, or of the corpus and id
    corpus: Mapped[str | None]
    link: Mapped[str | None] = mapped_column(index=True)  # a digest of the URL key, as links can be long
    story: Mapped[str] = mapped_column(index=True)
    site: Mapped[str | None] = mapped_column(index=True)
    url: Mapped[str | None]
    published: Mapped[str | None]

    # What server.store.rulings derives from labels, fact-checks and ratings.
    label: Mapped[str | None]
    ground: Mapped[str | None]  # "analyst", "corpus" or "fact_check"
    grade: Mapped[str | None]

    title: Mapped[str | None]
    text: Mapped[str | None] = mapped_column(deferred=True)


class Engagement(Base):
    __tablename__ = "engagements"
    __table_args__ = (Index(None, "account", "article_id", "kind"), {"sqlite_with_rowid": False})

    article_id: Mapped[int] = mapped_column(ForeignKey(Article.id, ondelete="CASCADE"), primary_key=True)
    account: Mapped[str] = mapped_column(ForeignKey(Account.key, ondelete="CASCADE"), primary_key=True)
    kind: Mapped[str] = mapped_column(primary_key=True)
    post_id: Mapped[str] = mapped_column(primary_key=True)  # empty where the platform gives none
    parent_id: Mapped[str | None]
    created_at: Mapped[float | None] = mapped_column(Double)
    text: Mapped[str | None]
    counts: Mapped[bool] = mapped_column(server_default=true())  # false for a post that is no share
    picked: Mapped[bool] = mapped_column(server_default=false())  # found only by searching for the link


class SiteRecord(Base):
    __tablename__ = "site_records"

    site: Mapped[str] = mapped_column(primary_key=True)
    real_stories: Mapped[int]
    fake_stories: Mapped[int]
