"""Showing the user's own columns, and using one as reach."""

from collections.abc import Iterator

import orjson

from desktop.batch.cells import number_in
from desktop.batch.store import Batch
from desktop.wording import one_line

_PAGE = 2_000


def load_shown(batch: Batch) -> None:
    """Makes them ready to paint and to sort, with numbers sorted as numbers."""
    for name in batch.state.shown_columns:
        if len(batch.cells.get(name, ())) < len(batch.rows):
            with batch.held() as database, database:
                texts = ["" if cell is None else one_line(str(cell)) for cell in _column(batch, name)]
                values = ((name, number, _sort_value(text)) for number, text in enumerate(texts))
                database.executemany("REPLACE INTO cells VALUES (?, ?, ?)", values)
            batch.cells[name] = texts


def choose(batch: Batch, shown: list[str], reach: str | None) -> None:
    with batch.held():
        if reach != batch.state.reach_column:
            with batch.changing() as (_, changed):
                reaches = map(number_in, _column(batch, reach))
                changed.extend(
                    row._replace(reach=value) for row, value in zip(batch.rows, reaches, strict=True)
                )
        batch.set_state(shown_columns=shown, reach_column=reach)


def _sort_value(text: str) -> float | str | None:
    number = number_in(text)
    return text.casefold() or None if number is None else number


def _column(batch: Batch, name: str | None) -> Iterator[object]:
    for start in range(0, len(batch.rows), _PAGE):
        query = "SELECT extra FROM inputs WHERE number >= ? ORDER BY number LIMIT ?"
        yield from (orjson.loads(extra).get(name) for (extra,) in batch.read(query, (start, _PAGE)))
