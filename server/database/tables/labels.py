"""Labels with their history, the imports that brought them, and feedback that waits for review."""

from time import time

from sqlalchemy import Double, ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from server.database.connection import Base
from server.database.tables.articles import Article


class LabelImport(Base):
    __tablename__ = "label_imports"

    id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str]
    state: Mapped[str]  # "loading", "replaced", "held", "active" or "undone"; only active ones count
    summary: Mapped[str] = mapped_column(default="")
    set_by: Mapped[str]
    set_at: Mapped[float] = mapped_column(Double, default=time)


class LabelEntry(Base):
    """An article's label is its latest entry that counts, so withdrawing one restores the one before."""

    __tablename__ = "labels"

    id: Mapped[int] = mapped_column(primary_key=True)
    article_id: Mapped[int] = mapped_column(ForeignKey(Article.id, ondelete="CASCADE"), index=True)
    label: Mapped[str]
    import_id: Mapped[int | None] = mapped_column(ForeignKey(LabelImport.id), index=True)
    set_by: Mapped[str]
    set_at: Mapped[float] = mapped_column(Double, default=time)
    withdrawn_at: Mapped[float | None] = mapped_column(Double)


class Feedback(Base):
    """A reader's report on a link, or a dispute of an account's badge."""

    __tablename__ = "feedback"

    id: Mapped[int] = mapped_column(primary_key=True)
    url: Mapped[str | None]
    account: Mapped[str | None]
    label: Mapped[str | None]
    comment: Mapped[str | None]
    state: Mapped[str] = mapped_column(default="waiting", index=True)  # or "accepted", "rejected"
    sent_at: Mapped[float] = mapped_column(Double, default=time)
    reviewed_by: Mapped[str | None]
