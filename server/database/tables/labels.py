"""Labels with their history, and the imports that brought them."""

from time import time
from typing import Literal

from sqlalchemy import Double, ForeignKey, String
from sqlalchemy.orm import Mapped, mapped_column

from server.database.connection import Base
from server.database.tables.articles import Article

# Only an active import counts. An empty one brought no label, and is kept for its list of rows.
ImportState = Literal["loading", "replaced", "held", "active", "undone", "empty"]
RowOutcome = Literal["refused", "contradicts", "corrected", "taken", "known"]


class LabelImport(Base):
    __tablename__ = "label_imports"

    id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str]
    state: Mapped[ImportState] = mapped_column(String)
    summary: Mapped[str] = mapped_column(default="")
    set_by: Mapped[str]
    set_at: Mapped[float] = mapped_column(Double, default=time)
    source: Mapped[str | None]  # which sheet and columns were read, in words


class ImportRow(Base):
    """What became of one story of an imported sheet."""

    __tablename__ = "import_rows"

    id: Mapped[int] = mapped_column(primary_key=True)
    import_id: Mapped[int] = mapped_column(ForeignKey(LabelImport.id, ondelete="CASCADE"), index=True)
    line: Mapped[int]
    outcome: Mapped[RowOutcome] = mapped_column(String)
    story: Mapped[str]  # its link, or the start of its text
    label: Mapped[str | None]
    note: Mapped[str]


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

    # The words that came with it. server.store.label_words lends them to the article while it counts.
    title: Mapped[str | None]
    text: Mapped[str | None] = mapped_column(deferred=True)
