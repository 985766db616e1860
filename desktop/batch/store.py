"""An open batch. Each change is on disk before the window can see it."""

import sqlite3
import threading
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import orjson

from desktop.batch import format, schema
from desktop.batch.changes import change_between
from desktop.batch.row_list import RowList
from desktop.batch.rows import Entry, failure
from desktop.batch.stories import Stories
from desktop.progress import Cancelled
from ml.schema.parts import Part
from ml.schema.results import AccountResult, Result
from ml.schema.values import Label
from ml.support.files import replacing

CANCELLED = "Cancelled before it was checked."
PAGE = 200
_SLICE = 10_000
LISTED = "(SELECT value FROM json_each(?))"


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
        self.has_stale_records = False
        self.stories = Stories({}, {})
        self.cells: dict[str, list[str]] = {}  # the user's own columns that have been shown
        self._lock = threading.RLock()
        self._database = format.connect(path)
        self._closed = False
        try:
            name, columns, paused, state = self.read("SELECT * FROM batch")[0]
            self.rows = RowList(self.read(f"SELECT {schema.ROW_COLUMNS} FROM rows"))
            self.read(f"CREATE TEMP TABLE stories {schema.ROW_TABLE}")
            self.read("CREATE TEMP TABLE cells (name, number, value, PRIMARY KEY (name, number))")
            self._fold_all()
            self._count()
        except sqlite3.DatabaseError:
            self.close()
            raise ValueError(f"{path.name} is damaged.") from None
        self.name: str = name
        self.extra_columns: list[str] = orjson.loads(columns)
        self.paused = bool(paused)
        self.state = schema.State.model_validate_json(state)

    @property
    def unfinished(self) -> bool:
        return bool(
            self.waiting or self.has_stale_records or self.state.found_sharers or self.state.needs_grouping
        )

    def close(self) -> None:
        with self._lock:
            self._closed = True
            self._database.close()

    @contextmanager
    def held(self) -> Iterator[sqlite3.Connection]:
        """Nothing changes meanwhile."""
        with self._lock:
            if self._closed:
                raise Cancelled
            yield self._database

    @contextmanager
    def changing(self) -> Iterator[tuple[sqlite3.Connection, RowList]]:
        """One transaction. The rows added to the list are stored with it."""
        changed = RowList()
        with self.held() as database:
            with database:
                yield database, changed
                for place, row in enumerate(changed):
                    changed[place] = schema.put_row(database, row)
            self._show(changed)
            self._count()
            self.revision += 1

    def read(self, query: str, values: Sequence[object] | Mapping[str, object] = ()) -> list[Any]:
        with self.held() as database:
            return database.execute(query, values).fetchall()

    def numbers(self, query: str, values: Mapping[str, object]) -> list[int]:
        """Fetched as one value: row by row, each would wait for Python's lock."""
        found: list[int] = orjson.loads(
            self.read(f"SELECT json_group_array(number) FROM ({query})", values)[0][0]
        )
        return found

    def entries(self, numbers: Sequence[int]) -> Iterator[Entry]:
        """Every result shows the batch's one record for an account, whenever the row was checked."""
        for start in range(0, len(numbers), PAGE):
            page = numbers[start : start + PAGE]
            query = f"""SELECT number, extra, article, inputs.text, result, results.text
                FROM inputs LEFT JOIN results USING (number) WHERE number IN {LISTED}"""
            found = {number: rest for number, *rest in self.read(query, [listed(page)])}
            records = self._records(page)
            for number in page:
                extra, article, text, saved, text_read = found[number]
                result = Result.model_validate_json(saved) if saved else None
                if result:
                    result.text, result.group = text_read, self.rows[number].group_name
                    result.sharers = [s.model_copy(update=records.get(s.account)) for s in result.sharers]
                article = orjson.loads(article) | ({"text": text} if text else {})
                yield Entry(self.rows[number], article, orjson.loads(extra), result)

    def entry(self, number: int) -> Entry:
        return next(self.entries([number]))

    def thumbnail(self, number: int) -> bytes | None:
        found = self.read("SELECT jpeg FROM thumbnails WHERE number = ?", [number])
        return found[0][0] if found else None

    def add(self, inputs: Sequence[Part]) -> None:
        with self.changing() as (database, changed):
            fresh = [name for given in inputs for name in given.extra if name not in self.extra_columns]
            self.extra_columns = [*self.extra_columns, *dict.fromkeys(fresh)]
            database.execute("UPDATE batch SET extra_columns = ?", [orjson.dumps(self.extra_columns)])
            self._put_state(database, **dict(self.state.with_known_columns(fresh)))
            for number, given in enumerate(inputs, len(self.rows)):
                changed.append(schema.put_input(database, number, given, self.state))

    def queued(self) -> list[Queued]:
        """The next rows to check, texts first. Every row with one of their links comes too."""
        query = f"""WITH
                waiting AS (SELECT number, link, bytes, collect FROM queue JOIN inputs USING (number)),
                next AS (SELECT number, link FROM waiting ORDER BY link != '', number LIMIT {_SLICE})
            SELECT * FROM waiting WHERE number IN (SELECT number FROM next)
                OR link IN (SELECT link FROM next WHERE link != '') ORDER BY number"""
        return [Queued(*row) for row in self.read(query)]

    def save(self, results: Mapping[int, Result]) -> None:
        """A row leaves the queue in the transaction that stores its result, so none is lost or repeated."""
        with self.changing() as (database, changed):
            query = f"SELECT number FROM queue WHERE again AND number IN {LISTED}"
            compared = {number for (number,) in database.execute(query, [listed(results)])}
            for number, result in results.items():
                before = self.rows[number]
                row = schema.put_result(database, before, result)
                changed.append(
                    row._replace(change=change_between(before, row)) if number in compared else row
                )
            if any(self.rows[number].status == "waiting" for number in results):
                self._put_state(database, needs_grouping=True)
            query = f"DELETE FROM queue WHERE collect IS NULL AND number IN {LISTED}"
            database.execute(query, [listed(results)])

    def retry_failed(self) -> None:
        with self.changing() as (database, changed):
            numbers = [number for (number,) in database.execute("SELECT number FROM results WHERE retry")]
            database.execute("INSERT OR IGNORE INTO queue (number) SELECT number FROM results WHERE retry")
            database.execute("DELETE FROM results WHERE retry")
            changed.extend(self.rows[number].waiting_again() for number in numbers)

    def check_again(self, numbers: Iterable[int]) -> None:
        """Rows that failed have nothing to compare; `retry_failed` is for them."""
        with self.changing() as (database, _):
            query = f"""INSERT OR IGNORE INTO queue (number, again)
                SELECT number, 1 FROM rows WHERE status != 'failed' AND number IN {LISTED}"""
            database.execute(query, [listed(numbers)])
            self._put_state(database, needs_grouping=True)

    def cancel(self) -> None:
        """Rows without a result fail, so that "Retry failed" can bring them back."""
        with self.changing() as (database, changed):
            query = """SELECT number, article FROM queue JOIN inputs USING (number)
                WHERE number NOT IN (SELECT number FROM results)"""
            for number, article in database.execute(query).fetchall():
                result = failure(orjson.loads(article), CANCELLED)
                changed.append(schema.put_result(database, self.rows[number], result))
            database.execute("DELETE FROM queue")
            database.execute("UPDATE accounts SET stale = 0 WHERE stale")
            self._put_state(database, needs_grouping=False, found_sharers=False)

    def ask_for_sharers(self, numbers: Iterable[int], platforms: Sequence[str]) -> None:
        with self.changing() as (database, _):
            query = f"""REPLACE INTO queue (number, collect)
                SELECT number, ? FROM rows WHERE url != '' AND number IN {LISTED}"""
            database.execute(query, [" ".join(platforms), listed(numbers)])

    def collection_started(self, numbers: Iterable[int]) -> None:
        with self.changing() as (database, _):
            database.execute(f"UPDATE queue SET collect = NULL WHERE number IN {LISTED}", [listed(numbers)])
            self._put_state(database, found_sharers=True)

    def queue_shared_rows(self) -> None:
        with self.changing() as (database, _):
            database.execute("INSERT OR IGNORE INTO queue (number) SELECT number FROM rows WHERE sharers")
            self._put_state(database, found_sharers=False)

    def pause_without_searches(self) -> None:
        """A batch from elsewhere fetches nothing until the user says so, and spends nothing."""
        with self.changing() as (database, _):
            database.execute("UPDATE queue SET collect = NULL")
        self.set_paused(True)

    def set_paused(self, paused: bool) -> None:
        with self.changing() as (database, _):
            database.execute("UPDATE batch SET paused = ?", [paused])
            self.paused = paused

    def set_state(self, **changes: object) -> None:
        with self.changing() as (database, _):
            self._put_state(database, **changes)

    def set_fields(self, numbers: Sequence[int], **fields: Any) -> None:
        for start in range(0, len(numbers), _SLICE):  # so that a large batch is never in memory twice
            with self.changing() as (_, changed):
                changed.extend(self.rows[n]._replace(**fields) for n in numbers[start : start + _SLICE])

    def set_label(self, number: int, label: Label | None, server: str, label_id: str | None) -> None:
        with self.changing() as (database, changed):
            changed.append(self.rows[number]._replace(label=label, ruled=None))  # until it is checked
            database.execute("REPLACE INTO labels VALUES (?, ?, ?)", (number, server, label_id))

    def label_id(self, number: int, server: str) -> str | None:
        """An id means another label on another server."""
        found = self.read("SELECT id FROM labels WHERE number = ? AND server = ?", (number, server))
        return found[0][0] if found else None

    def save_copy(self, path: Path) -> None:
        if path.exists() and path.samefile(self.path):
            return
        with replacing(path) as draft, closing(sqlite3.connect(draft)) as copy, self.held() as database:
            database.backup(copy)

    def _records(self, numbers: Sequence[int]) -> dict[str, dict[str, object]]:
        query = f"SELECT DISTINCT record FROM shares JOIN accounts USING (account) WHERE number IN {LISTED}"
        records = (
            AccountResult.model_validate_json(record) for (record,) in self.read(query, [listed(numbers)])
        )
        return {record.account: dict(record) for record in records}

    def _put_state(self, database: sqlite3.Connection, **changes: object) -> None:
        self.state = self.state.model_copy(update=changes)
        database.execute("UPDATE batch SET state = ?", [self.state.model_dump_json()])

    def _show(self, stored: RowList) -> None:
        moved = False
        for row in stored:
            if row.number == len(self.rows):
                self.rows.append(row)
            moved |= row.story != self.rows[row.number].story
            self.rows[row.number] = row
        if moved:
            self._fold_all()
        elif touched := {row.story for row in stored if row.story}:
            self.stories = self.stories.refolded(self.rows, touched)
            self._put_stories(touched)

    def _fold_all(self) -> None:
        self.stories = Stories.of(self.rows)
        self._database.execute("DELETE FROM stories")
        self._put_stories(self.stories.members)

    def _put_stories(self, numbers: Iterable[int]) -> None:
        with self._database as database:
            lines = map(self.stories.line, numbers)
            database.executemany(f"REPLACE INTO stories VALUES ({schema.ROW_VALUES})", lines)

    def _count(self) -> None:
        query = """SELECT (SELECT count(*) FROM queue), (SELECT count(*) FROM results WHERE retry),
            EXISTS (SELECT 1 FROM accounts WHERE stale)"""
        self.waiting, self.to_retry, self.has_stale_records = self.read(query)[0]


def listed(values: Iterable[int | str]) -> str:
    """The value for LISTED."""
    return orjson.dumps(list(values)).decode()
