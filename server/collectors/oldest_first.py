"""Reaching the oldest results of a search that answers newest first, without reading them all."""

from collections.abc import Callable, Iterator
from math import inf

from server.collectors.base import CUT_SHORT, Findings, Json, PlatformPost

MAX_REQUESTS = 80

# (since, until) in milliseconds -> the newest page of [since, until), and its times if older ones remain
Fetch = Callable[[int | None, int | None], tuple[list[PlatformPost], list[int]]]


def oldest_first(fetch: Fetch, place: Json) -> Iterator[Findings]:
    """Go back in doubling steps until past the first post, then read forward.

    `windows` is a stack of the spans not yet read, with the oldest on top.
    """
    windows = place.setdefault("windows", [[None, None]])
    while windows:
        if place.setdefault("requests", 0) >= MAX_REQUESTS:
            place["note"] = CUT_SHORT
            return
        since, until = windows[-1]
        posts, times = fetch(since, until)
        windows.pop()
        place["requests"] += 1
        if times:
            # Unread posts may share the oldest millisecond. If the whole page did, move on without them.
            edge = min(times) + 1 if until is None else min(min(times) + 1, until - 1)
            place["leap"] = max(2 * place.get("leap", 0), max(times) - min(times), 1)
            split = edge - place["leap"] if since is None else (since + edge) // 2
            windows += [[a, b] for a, b in ((split, edge), (since, split)) if a is None or a < b]
        if not windows:
            yield Findings(posts, inf)
        else:
            yield Findings(posts, -inf if windows[-1][0] is None else windows[-1][0] / 1000)
