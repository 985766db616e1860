"""Letting go of a large thing while nobody uses it, so that an idle server stays small."""

from collections.abc import Callable
from threading import Lock, Thread
from time import monotonic, sleep
from typing import Generic

from server.evidence.downloads.editions import Kept, Value
from server.footprint import return_freed_memory

IDLE_SECONDS = 30.0


class KeptWhileUsed(Generic[Value]):
    def __init__(self, name: str, load: Callable[[], Value]) -> None:
        self._name, self._load = name, load
        self._lock = Lock()
        self._kept: Kept[Value] | None = None
        self._used_at = 0.0

    def current(self) -> Value | None:
        with self._lock:
            self._used_at = monotonic()
            if self._kept is None:
                self._kept = Kept(self._name, self._load)
                Thread(target=self._release_when_idle, daemon=True).start()
            kept = self._kept
        return kept.current()

    def _release_when_idle(self) -> None:
        while True:
            with self._lock:
                left = self._used_at + IDLE_SECONDS - monotonic()
                if left <= 0:
                    self._kept = None
                    break
            sleep(left)
        return_freed_memory()
