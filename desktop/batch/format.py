"""The batch file: one SQLite database, written atomically and opened by one window at a time."""

import sqlite3
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

import orjson

from desktop.batch import schema, upgrade
from desktop.batch.schema import APPLICATION_ID, VERSION
from desktop.wording import left_out
from ml.schema.parts import Part, Tally
from ml.support.files import replacing

SUFFIX = ".factlight"
MAX_ROWS = 1_000_000


def create(path: Path, name: str, inputs: Iterable[Part], tally: Tally | None = None) -> None:
    """The file appears only when all of the input has been read, by which time `tally` is complete."""
    with replacing(path, mode=0o600) as draft, closing(sqlite3.connect(draft)) as database, database:
        pragmas = (f"application_id = {APPLICATION_ID}", f"user_version = {VERSION}", "journal_mode = OFF")
        for statement in (*(f"PRAGMA {p}" for p in pragmas), *schema.SOURCE_TABLES, *schema.VIEW_TABLES):
            database.execute(statement)
        columns: dict[str, object] = {}
        state, number = schema.State(needs_grouping=True), -1
        for number, given in enumerate(inputs):
            if number == MAX_ROWS:
                raise ValueError(f"A batch holds at most {MAX_ROWS:,} rows. Split the file.")
            if not given.extra.keys() <= columns.keys():
                columns |= given.extra
                state = state.with_known_columns(list(given.extra))
            schema.put_row(database, schema.put_input(database, number, given, state))
        state.left_out = left_out(tally) if tally else ""
        if number < 0:
            raise ValueError(
                f"There is nothing to check: no link or text was found. {state.left_out}".strip()
            )
        values = (name, orjson.dumps(list(columns)), state.model_dump_json())
        database.execute("INSERT INTO batch VALUES (?, ?, 0, ?)", values)


def connect(path: Path) -> sqlite3.Connection:
    """Open a batch and hold its lock, so that two windows never run the same one."""
    if not path.is_file():
        raise ValueError(f"{path.name} was not found. It may have been moved or deleted.")
    database = sqlite3.connect(path, timeout=0.5, check_same_thread=False)
    try:
        database.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")
        if database.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
            raise sqlite3.DatabaseError
        version = database.execute("PRAGMA user_version").fetchone()[0]
        if version > VERSION:
            raise ValueError(f"{path.name} was saved by a newer Factlight. Update to open it.")
        if version < VERSION:
            upgrade.upgrade(database, version)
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
