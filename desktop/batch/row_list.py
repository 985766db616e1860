"""Many rows in memory, out of the garbage collector's way.

A full collection stops every thread while it walks each Row, which takes too long with 100,000 of them.
It passes over plain tuples of strings and numbers, so those are what is kept.
"""

from collections.abc import Iterable, Iterator
from typing import Any

from desktop.batch.rows import Row


class RowList:
    def __init__(self, rows: Iterable[tuple[Any, ...]] = ()) -> None:
        self._plain = list(map(tuple, rows))

    def __len__(self) -> int:
        return len(self._plain)

    def __getitem__(self, place: int) -> Row:
        return Row._make(self._plain[place])

    def __setitem__(self, place: int, row: Row) -> None:
        self._plain[place] = tuple(row)

    def __iter__(self) -> Iterator[Row]:
        return map(Row._make, self._plain)

    def append(self, row: Row) -> None:
        self._plain.append(tuple(row))

    def extend(self, rows: Iterable[Row]) -> None:
        for row in rows:
            self.append(row)
