"""A limit on the calls that wait for links, so that slow sites never hold all of a server's threads."""

import threading
from collections import Counter
from collections.abc import Collection, Hashable, Iterator
from contextlib import contextmanager

MAX_CALLERS = 64  # the server keeps this many threads beyond those for its other work
MAX_CALLERS_PER_HOST = 40
BUSY = "Factlight is waiting for too many slow pages just now. Try this link again in a minute."

_EVERY_HOST = object()
_waiting: Counter[Hashable] = Counter()
_lock = threading.Lock()


@contextmanager
def admitted(hosts: Collection[Hashable]) -> Iterator[bool]:
    """Whether this call may wait for these hosts. One hung site cannot take every place."""
    global _waiting
    places = Counter([_EVERY_HOST, *hosts])
    with _lock:
        site_is_full = all(_waiting[host] >= MAX_CALLERS_PER_HOST for host in hosts)
        has_room = _waiting[_EVERY_HOST] < MAX_CALLERS and not site_is_full
        _waiting.update(places)
    try:
        yield has_room
    finally:
        with _lock:
            _waiting -= places  # also forgets a host that nobody waits for
