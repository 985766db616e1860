"""Taking turns at a host, across every batch and thread of this process."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import urlsplit
from weakref import WeakValueDictionary

from ml.inputs.urls import full_url

REQUESTS_PER_HOST = 2
GAP_SECONDS = 0.1


class Pace:
    """Spaces requests out in time."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._next_start = 0.0

    def wait(self, gap: float, longest: float | None = None) -> bool:
        """Sleep until the next start, unless that is more than `longest` seconds away."""
        with self._lock:
            now = time.monotonic()
            start = max(now, self._next_start)
            if longest is not None and start - now > longest:
                return False
            self._next_start = start + gap
        time.sleep(start - now)
        return True

    def back_off(self, seconds: float) -> None:
        with self._lock:
            self._next_start = max(self._next_start, time.monotonic() + seconds)


class Host:
    def __init__(self) -> None:
        self._slots = threading.Semaphore(REQUESTS_PER_HOST)
        self.pace = Pace()

    @contextmanager
    def turn(self, longest_wait: float | None = None) -> Iterator[None]:
        if not self._slots.acquire(timeout=longest_wait):
            raise TimeoutError
        try:
            self.pace.wait(GAP_SECONDS)
            yield
        finally:
            self._slots.release()


# A host is forgotten once nobody is reading from it, so no history of sites builds up.
_hosts: WeakValueDictionary[str, Host] = WeakValueDictionary()
_hosts_lock = threading.Lock()


def host_for(url: str) -> Host:
    """By the name that is really contacted: an archived copy is no load on the story's own site."""
    parts = urlsplit(full_url(url))
    with _hosts_lock:
        return _hosts.setdefault(f"{parts.hostname}:{parts.port}".removeprefix("www."), Host())
