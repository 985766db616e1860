"""An open batch. Each change is on disk before the window can see it."""

import sqlite3
import threading
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import orjson

from desktop.batch import format
from desktop.batch.rows import STATUS_NAMES, Entry, Row, failure
from desktop.progress import Cancelled
from ml.files import replacing
from ml.records import Label, Result

CANCELLED = "Cancelled before it was checked."
PAGE = 200
_LISTED = "(SELECT value FROM json_each(?))"


class Queued(NamedTuple):
    number: int
    link: str
    bytes: int
    collect: str | None  # the platforms to ask for sharers first, separated by spaces


class Batch:
    """Methods read the disk, so call them off the UI thread. The attributes can be read anywhere."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.revision = self.waiting = self.to_retry = 0
        self._lock = threading.RLock()
        self._database = format.connect(path)
        self._closed = False
        try:
            name, columns, paused = self.read("SELECT name, extra_columns, paused FROM batch")[0]
            self.rows = [Row(*row) for row in self.read(f"SELECT {format.ROW_COLUMNS} FROM rows")]
            self._count()
        except sqlite3.DatabaseError:
            self.close()
            raise ValueError(f"{path.name} is damaged.") from None
        self.name: str = name
        self.extra_columns: list[str] = orjson.loads(columns)
        self.paused = bool(paused)

    def close(self) -> None:
        with self._lock:
            self._closed = True
            self._database.close()

    def read(self, query: str, values: Sequence[object] | Mapping[str, object] = ()) -> list[Any]:
        with self._held() as database:
            return database.execute(query, values).fetchall()

    def entries(self, numbers: Sequence[int]) -> Iterator[Entry]:
        for start in range(0, len(numbers), PAGE):
            page = numbers[start : start + PAGE]
            query = f"""SELECT number, extra, article, inputs.text, result, results.text
                FROM inputs LEFT JOIN results USING (number) WHERE number IN {_LISTED}"""
            found = {number: rest for number, *rest in self.read(query, [_listed(page)])}
            for number in page:
                extra, article, text, saved, text_read = found[number]
                result = Result.model_validate_json(saved) if saved else None
                if result:
                    result.text = text_read
                article = orjson.loads(article) | ({"text": text} if text else {})
                yield Entry(self.rows[number], article, orjson.loads(extra), result)

    def entry(self, number: int) -> Entry:
        return next(self.entries([number]))

    def queued(self) -> list[Queued]:
        query = "SELECT number, link, bytes, collect FROM queue JOIN inputs USING (number) ORDER BY number"
        return [Queued(*row) for row in self.read(query)]

    def save(self, results: Mapping[int, Result]) -> None:
        """A row leaves the queue in the transaction that stores its result, so none is lost or repeated."""
        with self._changing() as (database, changed):
            changed += [format.put_result(database, self.rows[n], result) for n, result in results.items()]
            query = f"DELETE FROM queue WHERE collect IS NULL AND number IN {_LISTED}"
            database.execute(query, [_listed(results)])

    def retry_failed(self) -> None:
        with self._changing() as (database, changed):
            numbers = [number for (number,) in database.execute("SELECT number FROM results WHERE retry")]
            database.execute("INSERT OR IGNORE INTO queue SELECT number, NULL FROM results WHERE retry")
            database.execute("DELETE FROM results WHERE retry")
            for number in numbers:
                row = self.rows[number]._replace(
                    status="waiting", headline=STATUS_NAMES["waiting"], reason=""
                )
                format.put_row(database, row)
                changed.append(row)

    def cancel(self) -> None:
        """Rows without a result fail, so that "Retry failed" can bring them back."""
        with self._changing() as (database, changed):
            query = """SELECT number, article FROM queue JOIN inputs USING (number)
                WHERE number NOT IN (SELECT number FROM results)"""
            for number, article in database.execute(query).fetchall():
                result = failure(orjson.loads(article), CANCELLED)
                changed.append(format.put_result(database, self.rows[number], result))
            database.execute("DELETE FROM queue")

    def ask_for_sharers(self, numbers: Iterable[int], platforms: Sequence[str]) -> None:
        with self._changing() as (database, _):
            query = f"REPLACE INTO queue SELECT number, ? FROM rows WHERE url != '' AND number IN {_LISTED}"
            database.execute(query, [" ".join(platforms), _listed(numbers)])

    def collection_started(self, numbers: Iterable[int]) -> None:
        with self._changing() as (database, _):
            database.execute(f"UPDATE queue SET collect = NULL WHERE number IN {_LISTED}", [_listed(numbers)])

    def disarm(self) -> None:
        """A batch from elsewhere fetches nothing until the user says so, and spends nothing."""
        with self._changing() as (database, _):
            database.execute("UPDATE queue SET collect = NULL")
        self.set_paused(True)

    def set_paused(self, paused: bool) -> None:
        with self._changing() as (database, _):
            database.execute("UPDATE batch SET paused = ?", [paused])
            self.paused = paused

    def set_label(self, number: int, label: Label | None, server: str, label_id: str | None) -> None:
        with self._changing() as (database, changed):
            changed.append(self.rows[number]._replace(label=label))
            format.put_row(database, changed[0])
            database.execute("REPLACE INTO labels VALUES (?, ?, ?)", (number, server, label_id))

    def label_id(self, number: int, server: str) -> str | None:
        """An id means another label on another server."""
        found = self.read("SELECT id FROM labels WHERE number = ? AND server = ?", (number, server))
        return found[0][0] if found else None

    def save_copy(self, path: Path) -> None:
        if path.exists() and path.samefile(self.path):
            return
        with replacing(path) as draft, closing(sqlite3.connect(draft)) as copy, self._held() as database:
            database.backup(copy)

    def _count(self) -> None:
        query = "SELECT (SELECT count(*) FROM queue), (SELECT count(*) FROM results WHERE retry)"
        self.waiting, self.to_retry = self.read(query)[0]

    @contextmanager
    def _held(self) -> Iterator[sqlite3.Connection]:
        with self._lock:
            if self._closed:
                raise Cancelled
            yield self._database

    @contextmanager
    def _changing(self) -> Iterator[tuple[sqlite3.Connection, list[Row]]]:
        changed: list[Row] = []
        with self._held() as database:
            with database:
                yield database, changed
            for row in changed:
                self.rows[row.number] = row
            self._count()
            self.revision += 1


def _listed(numbers: Iterable[int]) -> str:
    return orjson.dumps(list(numbers)).decode()
