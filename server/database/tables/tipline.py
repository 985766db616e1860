"""What the Telegram bot must remember across a restart. It holds no message and no sender."""

from time import time

from sqlalchemy import BigInteger, Double
from sqlalchemy.orm import Mapped, mapped_column

from server.database.connection import Base


class BotLease(Base):
    """One row. Telegram allows one poller for a bot, so the processes on this database choose one."""

    __tablename__ = "bot_lease"

    id: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    holder: Mapped[str]
    held_until: Mapped[float] = mapped_column(Double)
    error: Mapped[str | None]  # why the last poll failed


class AnsweredUpdate(Base):
    """Telegram delivers an update again until it is confirmed, and it must be answered only once."""

    __tablename__ = "bot_answered_updates"

    bot_id: Mapped[int] = mapped_column(BigInteger, primary_key=True)
    update_id: Mapped[int] = mapped_column(BigInteger, primary_key=True)
    answered_at: Mapped[float] = mapped_column(Double, default=time)
