"""Holding a large thing in memory only while it is in use, so that an idle server stays small."""

import ctypes
import gc
import sys
from collections.abc import Callable
from contextlib import suppress
from threading import Lock, Thread
from time import monotonic, sleep
from typing import Generic, TypeVar

Value = TypeVar("Value")

IDLE_SECONDS = 60.0


class HeldWhileUsed(Generic[Value]):
    def __init__(self, load: Callable[[], Value]) -> None:
        self._load = load
        self._lock = Lock()
        self._value: Value | None = None
        self._used_at = 0.0

    def get(self) -> Value:
        with self._lock:
            if self._value is None:
                self._value = self._load()
                Thread(target=self._drop_when_idle, daemon=True).start()
            self._used_at = monotonic()
            return self._value

    def load_in_background(self) -> None:
        """A failure is left for `get`, which tries again and raises it."""

        def load() -> None:
            with suppress(Exception):
                self.get()

        if self._value is None and not self._lock.locked():
            Thread(target=load).start()

    def _drop_when_idle(self) -> None:
        while True:
            with self._lock:
                left = self._used_at + IDLE_SECONDS - monotonic()
                if left <= 0:
                    self._value = None
                    break
            sleep(left)
        return_freed_memory()


def return_freed_memory() -> None:
    """Linux's C library keeps what was freed until it is asked for it."""
    gc.collect()
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
