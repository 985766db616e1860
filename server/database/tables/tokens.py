"""Tokens, sign-in links and browser sessions, all stored as digests."""

from time import time

from sqlalchemy import Double, ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from server.database.connection import Base


class Token(Base):
    __tablename__ = "tokens"

    id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str]
    role: Mapped[str]
    digest: Mapped[str] = mapped_column(unique=True)
    created_at: Mapped[float] = mapped_column(Double, default=time)
    revoked_at: Mapped[float | None] = mapped_column(Double)


class BrowserKey(Base):
    """Stands in for a token, and ends with it."""

    __tablename__ = "browser_keys"

    digest: Mapped[str] = mapped_column(primary_key=True)
    purpose: Mapped[str]  # "link" or "session"
    token_id: Mapped[int] = mapped_column(ForeignKey(Token.id, ondelete="CASCADE"))
    expires_at: Mapped[float] = mapped_column(Double)
