"""What collecting needs beyond the engagements themselves."""

from sqlalchemy import Double, ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from server.database.connection import Base
from server.database.tables.accounts import Account
from server.database.tables.articles import Article


class CollectedPost(Base):
    """An engagement that came from a platform, and must go when it is deleted there."""

    __tablename__ = "collected_posts"

    account: Mapped[str] = mapped_column(ForeignKey(Account.key, ondelete="CASCADE"), primary_key=True)
    post_id: Mapped[str] = mapped_column(primary_key=True)
    platform: Mapped[str]
    locator: Mapped[str] = mapped_column(index=True)
    checked_at: Mapped[float] = mapped_column(Double, index=True)


class Spending(Base):
    __tablename__ = "spending"

    day: Mapped[str] = mapped_column(primary_key=True)  # UTC, as X bills
    thousandths: Mapped[int]  # of a dollar


class BareTweets(Base):
    """The tweet ids that came with an imported article, until X is asked about them."""

    __tablename__ = "bare_tweets"

    article_id: Mapped[int] = mapped_column(ForeignKey(Article.id, ondelete="CASCADE"), primary_key=True)
    ids: Mapped[str]  # oldest first, separated by spaces
    asked: Mapped[int]  # how many of them
    finished: Mapped[bool]
