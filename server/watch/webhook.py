"""Sending alerts to the owner's webhook. Only the listening process does, so that one pace holds."""

import logging
from time import monotonic, time

import requests
from sqlalchemy import select, update

from server.collectors.faults import RateLimited, fault_for
from server.database.connection import db, write_lock
from server.database.tables.watch import WatchStory
from server.watch import listing, state
from server.watch.alerts import slack_message
from server.watch.settings import DAY, watch_settings

log = logging.getLogger(__name__)

SECONDS_TO_ANSWER = 10
SECONDS_BETWEEN = 1.1  # Slack takes one message a second


class Webhook:
    def __init__(self) -> None:
        self._next_at = 0.0

    def send_next(self) -> bool:
        """Send the oldest alert that is due, if it is time to. Says whether to go on with the next."""
        due = select(WatchStory.link, WatchStory.flagged_at).where(WatchStory.webhook_due_at <= time())
        if monotonic() < self._next_at or db.session.execute(due.limit(1)).first() is None:
            return False
        address = watch_settings().watch_webhook_url
        write_lock()
        taken = db.session.execute(due.order_by(WatchStory.webhook_due_at).limit(1)).first()
        if taken is None:
            return False
        # Marked as sent beforehand: a crash may then lose this alert, but cannot repeat it.
        this = update(WatchStory).filter_by(link=taken.link)
        db.session.execute(this.values(webhook_due_at=None))
        db.session.commit()
        stories = listing.alerted(taken.link) if address else []
        db.session.close()
        if not (address and stories):
            return True
        problem = self._post(str(address.get_secret_value()), slack_message(stories[0]))
        state.change(webhook_error=problem)
        age = state.corrected_time() - (taken.flagged_at or 0)
        if problem and age < DAY:
            db.session.execute(this.values(webhook_due_at=time() + max(age, 2)))
        db.session.commit()
        return False

    def _post(self, url: str, message: dict[str, object]) -> str | None:
        """What went wrong, in words that leave out the address, which is a secret."""
        problem, pause = None, SECONDS_BETWEEN
        try:
            with requests.post(
                url, json=message, timeout=SECONDS_TO_ANSWER, allow_redirects=False, stream=True
            ) as reply:
                if not 200 <= reply.status_code < 300:
                    problem = f"It answered with an error (HTTP {reply.status_code})."
                if isinstance(fault := fault_for("", reply.status_code, reply.headers), RateLimited):
                    pause = fault.seconds
        except requests.Timeout:
            problem = f"It did not answer within {SECONDS_TO_ANSWER} seconds."
        except requests.RequestException:
            problem = "It could not be reached."
        self._next_at = monotonic() + pause
        if problem:
            log.warning("webhook failed", extra={"fields": {"problem": problem}})
        return problem
