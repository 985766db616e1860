"""How many messages one sender may have checked. It is kept in memory only."""

from collections import deque
from typing import Literal

from cachetools import TTLCache

PER_MINUTE = 12  # an album holds ten pictures
_WINDOW_SECONDS, _MOST_SENDERS = 60, 100_000


class SenderRates:
    def __init__(self) -> None:
        self._allowed: TTLCache[int, deque[float]] = TTLCache(_MOST_SENDERS, 2 * _WINDOW_SECONDS)
        self._told: TTLCache[int, float] = TTLCache(_MOST_SENDERS, 2 * _WINDOW_SECONDS)

    def admit(self, chat_id: int, sent_at: float) -> Literal["allowed", "tell", "told"]:
        """Counts by when it was sent, so that what piled up during a restart is not taken for a flood."""
        recent = self._allowed[chat_id] = self._allowed.get(chat_id) or deque(maxlen=PER_MINUTE)
        if len(recent) < PER_MINUTE or sent_at - recent[0] >= _WINDOW_SECONDS:
            recent.append(sent_at)
            return "allowed"
        if chat_id in self._told and sent_at - self._told[chat_id] < _WINDOW_SECONDS:
            return "told"
        self._told[chat_id] = sent_at
        return "tell"
