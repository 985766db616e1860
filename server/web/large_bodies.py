"""Limiting how many large requests run at once: a parsed body takes some fifteen times its size."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from threading import BoundedSemaphore
from typing import TypeVar

from flask import request
from werkzeug.exceptions import ServiceUnavailable

Reply = TypeVar("Reply")

SMALL_BYTES = 400_000
LARGE_BYTES = 4_000_000
MOST_WAITING = 32  # each holds one of the server's threads

# The same few threads do the work, since the allocator keeps what a thread has once used.
_medium, _large = ThreadPoolExecutor(4), ThreadPoolExecutor(1)
_waiting_slots = BoundedSemaphore(MOST_WAITING)


def run_limited(view: Callable[[], Reply]) -> Reply:
    size = request.content_length or 0
    if size <= SMALL_BYTES:
        return view()
    if not _waiting_slots.acquire(blocking=False):
        raise ServiceUnavailable("The server is busy with large requests. Try again soon.", retry_after=30)
    try:
        return (_large if size > LARGE_BYTES else _medium).submit(copy_context().run, view).result()
    finally:
        _waiting_slots.release()
