"""A batch file's tables, and writing to them. Raise VERSION with any change, and extend upgrade.py."""

import sqlite3
from base64 import b64decode

import orjson
from pydantic import BaseModel

from desktop.batch import cells
from desktop.batch.attention import attention
from desktop.batch.rows import Row, field, finished_row, link_to_fetch, unread, waiting_row
from ml.schema.parts import Part
from ml.schema.results import AccountResult, Result

APPLICATION_ID = int.from_bytes(b"FcLt")
VERSION = 3
ROW_COLUMNS = ", ".join(Row._fields)
ROW_VALUES = ", ".join("?" * len(Row._fields))
ROW_TABLE = f"(number INTEGER PRIMARY KEY, {', '.join(Row._fields[1:])})"

THUMBNAILS = "CREATE TABLE thumbnails (number INTEGER PRIMARY KEY, jpeg BLOB)"
SOURCE_TABLES = (
    "CREATE TABLE batch (name TEXT, extra_columns TEXT, paused INTEGER, state TEXT)",
    """CREATE TABLE inputs (
        number INTEGER PRIMARY KEY, link TEXT, bytes INTEGER, extra TEXT, article BLOB, text TEXT)""",
    "CREATE TABLE results (number INTEGER PRIMARY KEY, retry INTEGER, result TEXT, text TEXT)",
    "CREATE INDEX to_retry ON results (number) WHERE retry",
    "CREATE TABLE queue (number INTEGER PRIMARY KEY, collect TEXT, again INTEGER)",
    "CREATE TABLE labels (number INTEGER PRIMARY KEY, server TEXT, id TEXT)",
    THUMBNAILS,
)
# These are kept narrow, so that sorting and counting never read an article.
VIEW_TABLES = (
    f"CREATE TABLE rows {ROW_TABLE}",
    "CREATE TABLE shares (number INTEGER, account TEXT, is_reply INTEGER, at REAL)",
    "CREATE INDEX shares_of_row ON shares (number)",
    "CREATE INDEX shares_of_account ON shares (account)",
    "CREATE TABLE accounts (account TEXT PRIMARY KEY, badge TEXT, record TEXT, stale INTEGER)",
    "CREATE INDEX stale_accounts ON accounts (account) WHERE stale",
)
RECORD_FIELDS = set(AccountResult.model_fields) - {"stories", "error"}
POOR_SHARERS = """SELECT count(*) FROM shares JOIN accounts USING (account)
    WHERE shares.number = {} AND badge = 'not_credible'"""


class State(BaseModel):
    """The user's choices for a batch, and the work that is left once its rows are checked."""

    reach_column: str | None = None
    date_column: str | None = None
    shown_columns: list[str] = []
    grouping_note: str = ""
    left_out: str = ""  # what the inputs held that did not become a row
    needs_grouping: bool = False
    found_sharers: bool = False  # rows that were checked early have not seen the later ones' posts

    def with_known_columns(self, columns: list[str]) -> "State":
        """A column with a name such as "Shares" or "Date" is used without asking."""
        reach, date = cells.reach_column(columns), cells.date_column(columns)
        update = {"reach_column": self.reach_column or reach, "date_column": self.date_column or date}
        return self.model_copy(update=update)


def put_row(database: sqlite3.Connection, row: Row) -> Row:
    row = row._replace(attention=attention([row]))
    database.execute(f"REPLACE INTO rows VALUES ({ROW_VALUES})", row)
    return row


def put_result(database: sqlite3.Connection, row: Row, result: Result, retry: bool = True) -> Row:
    """Returns the row as it now reads, for the caller to put."""
    saved = result.model_dump_json(exclude={"text"})
    values = (row.number, retry and bool(result.error), saved, result.text)
    database.execute("REPLACE INTO results VALUES (?, ?, ?, ?)", values)
    return finished_row(_put_shares(database, row, result) if row.sharers or result.sharers else row, result)


def put_input(database: sqlite3.Connection, number: int, given: Part, state: State) -> Row:
    """Returns its row, for the caller to put."""
    text = field(given.article, "text")
    article = orjson.dumps({**given.article, "text": None} if text else given.article)
    extra = orjson.dumps(given.extra, default=str).decode()
    values = (number, link_to_fetch(given.article), len(article) + len(text.encode()), extra, article, text)
    database.execute("INSERT INTO inputs VALUES (?, ?, ?, ?, ?, ?)", values)
    if given.thumbnail:
        database.execute(
            "INSERT INTO thumbnails VALUES (?, ?)", (number, b64decode(given.thumbnail.partition(",")[2]))
        )
    row = with_own_values(waiting_row(number, given.article), given.extra, state)
    if given.error:
        return put_result(database, row, unread(given.article, given.error), retry=False)
    database.execute("INSERT INTO queue (number) VALUES (?)", (number,))
    return row


def with_own_values(row: Row, extra: dict[str, object], state: State) -> Row:
    reach = cells.number_in(extra.get(state.reach_column)) if state.reach_column else None
    return row._replace(reach=reach, first_seen=cells.date_in(extra, state.date_column))


def _put_shares(database: sqlite3.Connection, row: Row, result: Result) -> Row:
    times = [cells.seconds(s.created_at) if s.created_at else None for s in result.sharers]
    database.execute("DELETE FROM shares WHERE number = ?", [row.number])
    database.executemany(
        "INSERT INTO shares VALUES (?, ?, ?, ?)",
        [(row.number, s.account, s.kind == "reply", at) for s, at in zip(result.sharers, times, strict=True)],
    )
    database.executemany(
        "INSERT INTO accounts VALUES (?, ?, ?, 1) ON CONFLICT (account) DO UPDATE SET stale = 1",
        [(s.account, s.badge, s.model_dump_json(include=RECORD_FIELDS)) for s in result.sharers],
    )
    return row._replace(
        first_seen=min(filter(None, [row.first_seen, *times]), default=None),
        not_credible=database.execute(POOR_SHARERS.format("?"), [row.number]).fetchone()[0],
    )
