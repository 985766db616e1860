"""How far long work has come, shared between its thread and the window."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TypeVar

T = TypeVar("T")


class Cancelled(Exception):
    """The user stopped the work."""


@dataclass
class Progress:
    done: int = 0
    total: int = 0
    cancelled: bool = False
    message: str = ""

    def say(self, message: str) -> None:
        """Also a point at which the work can be cancelled."""
        if self.cancelled:
            raise Cancelled
        self.message = message

    def count(self, items: Iterable[T]) -> Iterator[T]:
        for item in items:
            if self.cancelled:
                raise Cancelled
            yield item
            self.done += 1
