"""Large bodies take turns, since a parsed body takes some fifteen times its size in memory."""

from threading import Condition

from flask import Flask, g, request
from werkzeug.exceptions import ServiceUnavailable

from ml.records import MAX_BODY_BYTES

SMALL_BYTES = 100_000
# One body of the largest size, with room beside it for readers' pages.
BUDGET_BYTES = MAX_BODY_BYTES + 6_000_000
MOST_WAITING = 16  # each holds a thread
_WAIT_SECONDS = 300


class BodyBudget:
    def __init__(self) -> None:
        self._changed = Condition()
        self._free = BUDGET_BYTES
        self._waiting = 0

    def take(self) -> None:
        size = request.content_length or 0
        if not SMALL_BYTES < size <= MAX_BODY_BYTES:  # a larger one is refused unread
            return
        with self._changed:
            seconds = _WAIT_SECONDS if self._waiting < MOST_WAITING else 0
            self._waiting += 1
            fits = self._changed.wait_for(lambda: size <= self._free, seconds)
            self._waiting -= 1
            if not fits:
                raise ServiceUnavailable("The server is busy with large requests. Try again.", retry_after=30)
            self._free -= size
            g.body_bytes = size

    def give_back(self, _error: BaseException | None) -> None:
        if size := g.pop("body_bytes", 0):
            with self._changed:
                self._free += size
                self._changed.notify_all()


def bound(app: Flask) -> None:
    budget = BodyBudget()
    app.before_request(budget.take)
    app.teardown_request(budget.give_back)
