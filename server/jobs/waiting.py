"""Waiting for a call that may hang, in a way that a cancel can end."""

from collections.abc import Callable
from concurrent.futures import Future, wait
from contextvars import copy_context
from threading import Thread
from typing import TypeVar

Value = TypeVar("Value")

_TICK_SECONDS = 0.2


def while_waiting(call: Callable[[], Value], tick: Callable[[], object]) -> Value:
    """If `tick` raises, the call is left to end by itself, so it must store nothing."""
    outcome = Future[Value]()

    def run() -> None:
        try:
            outcome.set_result(call())
        except BaseException as error:
            outcome.set_exception(error)

    # A pool's thread would keep the process alive until the call ends.
    Thread(target=copy_context().run, args=(run,), daemon=True).start()
    while not wait([outcome], _TICK_SECONDS).done:
        tick()
    return outcome.result()
