"""Which process runs the bot, how it is doing, and which updates it has answered."""

from time import time

from sqlalchemy import delete, or_, select, update

from server.database.connection import db, insert_new, write_lock
from server.database.tables.tipline import AnsweredUpdate, BotLease
from server.settings import current_settings

_REDELIVERED_SECONDS = 2 * 24 * 3600  # Telegram keeps an unconfirmed update for one day


def hold_lease(holder: str, error: str | None) -> bool:
    """Takes or renews the right to run the bot, unless another process has it."""
    lease, seconds = db.session.get(BotLease, 1), current_settings().job_lease_seconds
    if lease and lease.holder != holder and time() < lease.held_until < time() + 2 * seconds:
        return False
    if lease and (lease.holder, lease.error) == (holder, error) and lease.held_until > time() + seconds / 2:
        return True
    write_lock()
    insert_new(BotLease, [{"id": 1, "holder": holder, "held_until": 0}])
    # A lease that ends too far ahead was taken before the clock was set back.
    is_free = or_(BotLease.holder == holder, ~BotLease.held_until.between(time(), time() + 2 * seconds))
    taking = update(BotLease).where(is_free).values(holder=holder, held_until=time() + seconds, error=error)
    is_held = db.session.connection().execute(taking).rowcount > 0
    db.session.commit()
    return is_held


def release_lease(holder: str) -> None:
    db.session.execute(delete(BotLease).filter_by(holder=holder))
    db.session.commit()


def problem() -> str | None:
    """Why the bot is not getting messages, in words."""
    lease = db.session.get(BotLease, 1)
    is_failing = lease and lease.error and lease.held_until > time()
    return f"The tip-line is not working. {lease.error}" if lease and is_failing else None


def answered_updates(bot_id: int) -> set[int]:
    recent = AnsweredUpdate.answered_at > time() - _REDELIVERED_SECONDS
    return set(db.session.scalars(select(AnsweredUpdate.update_id).filter_by(bot_id=bot_id).where(recent)))


def note_answered(bot_id: int, update_id: int) -> None:
    write_lock()
    db.session.execute(
        delete(AnsweredUpdate).where(AnsweredUpdate.answered_at < time() - _REDELIVERED_SECONDS)
    )
    insert_new(AnsweredUpdate, [{"bot_id": bot_id, "update_id": update_id}])
    db.session.commit()
