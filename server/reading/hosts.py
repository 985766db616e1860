"""Taking turns at a host, across every batch and thread of this process."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from weakref import WeakValueDictionary

from ml.urls import url_key

REQUESTS_PER_HOST = 2
GAP_SECONDS = 0.1


class Host:
    def __init__(self) -> None:
        self._slots = threading.Semaphore(REQUESTS_PER_HOST)
        self._lock = threading.Lock()
        self._next_start = 0.0

    @contextmanager
    def turn(self) -> Iterator[None]:
        with self._slots:
            with self._lock:
                now = time.monotonic()
                start = max(now, self._next_start)
                self._next_start = start + GAP_SECONDS
            time.sleep(start - now)
            yield

    def back_off(self, seconds: float) -> None:
        with self._lock:
            self._next_start = max(self._next_start, time.monotonic() + seconds)


# A host is forgotten once nobody is reading from it, so no history of sites builds up.
_hosts: WeakValueDictionary[str, Host] = WeakValueDictionary()
_hosts_lock = threading.Lock()


def host_for(url: str) -> Host:
    name = url_key(url).split("/")[0].split("?")[0].split("#")[0]
    with _hosts_lock:
        return _hosts.setdefault(name, Host())
