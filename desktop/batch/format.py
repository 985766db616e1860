"""The batch file: one SQLite database. Raise VERSION with any change to the schema."""

import sqlite3
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

import orjson

from desktop.batch.rows import Row, failure, field, finished_row, link_to_fetch, waiting_row
from ml.files import replacing
from ml.records import Result
from ml.tables import InputRow

SUFFIX = ".factlight"
APPLICATION_ID = int.from_bytes(b"FcLt")
VERSION = 1
MAX_ROWS = 1_000_000
ROW_COLUMNS = ", ".join(Row._fields)

# `rows` is kept narrow, so that sorting and counting never read an article.
_SCHEMA = f"""
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {VERSION};
PRAGMA journal_mode = OFF;
CREATE TABLE batch (name TEXT, extra_columns TEXT, paused INTEGER);
CREATE TABLE rows (number INTEGER PRIMARY KEY, {", ".join(Row._fields[1:])});
CREATE TABLE inputs (
    number INTEGER PRIMARY KEY, link TEXT, bytes INTEGER, extra TEXT, article BLOB, text TEXT
);
CREATE TABLE results (number INTEGER PRIMARY KEY, retry INTEGER, result TEXT, text TEXT);
CREATE TABLE queue (number INTEGER PRIMARY KEY, collect TEXT);
CREATE INDEX to_retry ON results (number) WHERE retry;
CREATE TABLE labels (number INTEGER PRIMARY KEY, server TEXT, id TEXT);
"""
_PUT_ROW = f"REPLACE INTO rows VALUES ({', '.join('?' * len(Row._fields))})"


def create(path: Path, name: str, inputs: Iterable[InputRow]) -> None:
    """The file appears only when all of the input has been read."""
    with replacing(path, mode=0o600) as draft, closing(sqlite3.connect(draft)) as database, database:
        database.executescript(_SCHEMA)
        extra_columns: dict[str, object] = {}
        number = -1
        for number, given in enumerate(inputs):
            if number == MAX_ROWS:
                raise ValueError(f"A batch holds at most {MAX_ROWS:,} rows. Split the file.")
            extra_columns |= given.extra
            _add(database, number, given)
        if number < 0:
            raise ValueError("There is nothing to check: no link or text was found.")
        database.execute("INSERT INTO batch VALUES (?, ?, 0)", (name, orjson.dumps(list(extra_columns))))


def connect(path: Path) -> sqlite3.Connection:
    """Open a batch and hold its lock, so that two windows never run the same one."""
    if not path.is_file():
        raise ValueError(f"{path.name} was not found. It may have been moved or deleted.")
    database = sqlite3.connect(path, timeout=0.5, check_same_thread=False)
    try:
        database.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")
        if database.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
            raise sqlite3.DatabaseError
        if database.execute("PRAGMA user_version").fetchone()[0] > VERSION:
            raise ValueError(f"{path.name} was saved by a newer Factlight. Update to open it.")
    except (sqlite3.DatabaseError, ValueError) as error:
        database.close()
        if isinstance(error, ValueError):
            raise
        if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
            raise ValueError(f"{path.name} is open in another window.") from None
        if isinstance(error, sqlite3.OperationalError):
            raise ValueError(f"{path.name} cannot be opened for writing: {error}.") from None
        raise ValueError(f"{path.name} is not a Factlight batch, or it is damaged.") from None
    return database


def put_row(database: sqlite3.Connection, row: Row) -> None:
    database.execute(_PUT_ROW, row)


def put_result(database: sqlite3.Connection, row: Row, result: Result, retry: bool = True) -> Row:
    row = finished_row(row, result)
    put_row(database, row)
    values = (row.number, retry and bool(result.error), result.model_dump_json(exclude={"text"}), result.text)
    database.execute("REPLACE INTO results VALUES (?, ?, ?, ?)", values)
    return row


def _add(database: sqlite3.Connection, number: int, given: InputRow) -> None:
    row, text = waiting_row(number, given.article), field(given.article, "text")
    article = orjson.dumps({**given.article, "text": None} if text else given.article)
    extra = orjson.dumps(given.extra, default=str).decode()
    values = (number, link_to_fetch(given.article), len(article) + len(text.encode()), extra, article, text)
    database.execute("INSERT INTO inputs VALUES (?, ?, ?, ?, ?, ?)", values)
    if given.error:
        put_result(database, row, failure(given.article, given.error), retry=False)
    else:
        put_row(database, row)
        database.execute("INSERT INTO queue VALUES (?, NULL)", (number,))
