"""The right to listen, which one process at a time holds by renewing it."""

from secrets import token_hex
from time import monotonic, time

from sqlalchemy import update

from server.database.connection import db
from server.database.tables.watch import WatchLink, WatchSource, WatchState, WatchStory
from server.watch import state

LEASE_SECONDS = 6.0
_CLOCK_TOLERANCE = 60  # seconds by which a team's machines may disagree


class Lease:
    def __init__(self) -> None:
        self.name = token_hex(8)
        self._last_seen, self._last_seen_at = 0.0, monotonic()

    def take(self) -> bool:
        """Take or renew it, unless another process is renewing it."""
        now = state.current()
        if now is None:
            return False
        held_until = now.held_until
        if held_until != self._last_seen:
            self._last_seen, self._last_seen_at = held_until, monotonic()
        # After a crash and a clock set back, its end is far off. That it is not renewed shows by any clock.
        has_lapsed = held_until < time() or monotonic() - self._last_seen_at > LEASE_SECONDS
        is_ours = False
        if now.holder == self.name:
            is_ours = state.change(WatchState.holder == self.name, held_until=time() + LEASE_SECONDS)
        elif now.holder is None or has_lapsed:
            unchanged = WatchState.held_until == held_until
            is_ours = state.change(
                unchanged, holder=self.name, held_until=time() + LEASE_SECONDS, connected=False
            )
        if is_ours and held_until > time() + _CLOCK_TOLERANCE:
            _bring_deadlines_forward()
        db.session.commit()
        return is_ours

    def release(self) -> None:
        """Its end stays as the last time that the clock showed, so that a clock set back is noticed."""
        state.change(WatchState.holder == self.name, holder=None, connected=False, error=None)
        db.session.commit()


def is_held(now: WatchState) -> bool:
    return now.holder is not None and 0 < now.held_until - time() < _CLOCK_TOLERANCE


def _bring_deadlines_forward() -> None:
    """The clock has gone back, so work that was due would otherwise wait until it has caught up."""
    for due_at in (WatchLink.due_at, WatchSource.due_at, WatchStory.webhook_due_at):
        db.session.execute(update(due_at.class_).where(due_at > time()).values({due_at: time()}))
    db.session.execute(update(WatchLink).where(WatchLink.due_at.is_not(None)).values(claimed_until=0))
