"""Retrained models. They live in the database, so that every machine and every backup has them."""

from time import time
from typing import Any

from sqlalchemy import JSON, Double, ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from server.database.connection import Base
from server.database.tables.accounts import Account


class ModelVersion(Base):
    __tablename__ = "model_versions"

    name: Mapped[str] = mapped_column(primary_key=True)
    complete: Mapped[bool] = mapped_column(default=False)
    active: Mapped[bool] = mapped_column(default=False)
    replaced: Mapped[str | None]  # what was active before it, and what rolling back returns to
    created_at: Mapped[float] = mapped_column(Double, default=time)
    figures: Mapped[dict[str, Any]] = mapped_column(JSON)
    format: Mapped[int] = mapped_column(server_default="1")
    text_model: Mapped[str | None]  # the name of the one that it was fitted on
    refitted_for: Mapped[str | None]  # the format and text model for which a replacement has been tried


class ModelFile(Base):
    __tablename__ = "model_files"

    version: Mapped[str] = mapped_column(ForeignKey(ModelVersion.name, ondelete="CASCADE"), primary_key=True)
    name: Mapped[str] = mapped_column(primary_key=True)
    content: Mapped[bytes]


class LearnedValue(Base):
    """What a model learned of one account: a row, so that erasing the account erases it."""

    __tablename__ = "learned_values"
    __table_args__ = ({"sqlite_with_rowid": False},)

    account: Mapped[str] = mapped_column(ForeignKey(Account.key, ondelete="CASCADE"), primary_key=True)
    version: Mapped[str] = mapped_column(ForeignKey(ModelVersion.name, ondelete="CASCADE"), primary_key=True)
    value: Mapped[bytes]
