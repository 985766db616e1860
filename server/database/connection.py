"""The database connection, and the few places where SQLite and Postgres differ."""

import glob
import json
import os
import shutil
import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar

from flask import Flask
from flask_sqlalchemy import SQLAlchemy
from sqlalchemy import URL, Connection, MetaData, event, make_url
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.engine import ExceptionContext
from sqlalchemy.exc import ArgumentError, DBAPIError
from sqlalchemy.orm import DeclarativeBase

from ml.support.errors import InputError, require_extra
from server.settings import Settings

Item = TypeVar("Item")

IN_LIMIT = 5_000  # values in one IN (...), well under either engine's cap on parameters
OLDEST_SQLITE = (3, 35)  # the first with RETURNING
_WRITE_LOCK_ID = 0xFAC7
_STORAGE_FAULTS = {
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_READONLY,
    sqlite3.SQLITE_CANTOPEN,
}
_NEARLY_FULL_BYTES = 20_000_000


class Base(DeclarativeBase):
    metadata = MetaData(
        naming_convention={
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "pk": "pk_%(table_name)s",
        }
    )


db = SQLAlchemy(model_class=Base, disable_autonaming=True)


def database_url(settings: Settings) -> URL:
    if not settings.database_url:
        return URL.create("sqlite", database=str(settings.home / "factlight.db"))
    try:
        url = make_url(settings.database_url)
    except (ArgumentError, ValueError):
        raise InputError("FACTLIGHT_DATABASE_URL is not a database address.") from None
    if url.get_backend_name() in ("postgres", "postgresql"):
        require_extra("postgres", "Postgres")
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() != "sqlite":
        raise InputError("FACTLIGHT_DATABASE_URL must start with sqlite:// or postgresql://.")
    if not url.database or url.database == ":memory:":
        raise InputError("FACTLIGHT_DATABASE_URL must name a file, as several connections share it.")
    return url.set(database=str(Path(url.database).resolve()))


def connect(app: Flask, settings: Settings) -> None:
    url = database_url(settings)
    is_sqlite = url.get_backend_name() == "sqlite"
    if is_sqlite and sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise InputError(
            f"This Python has SQLite {sqlite3.sqlite_version}, and Factlight needs 3.35 or newer. "
            "Install a newer Python, or set FACTLIGHT_DATABASE_URL to a Postgres database."
        )
    app.config["SQLALCHEMY_DATABASE_URI"] = url
    app.config["SQLALCHEMY_ENGINE_OPTIONS"] = {
        "hide_parameters": True,  # they hold links and text, and errors get logged
        "json_serializer": partial(json.dumps, allow_nan=False),
        "max_overflow": 25,
        "pool_pre_ping": not is_sqlite,
        "connect_args": {"timeout": 120} if is_sqlite else {"connect_timeout": 10},
    }
    db.init_app(app)
    if is_sqlite:
        with app.app_context():
            event.listen(db.engine, "connect", _tune_sqlite)
            event.listen(db.engine, "handle_error", _name_the_folder)


def _tune_sqlite(connection: Any, _record: object) -> None:
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON"):
        connection.execute(f"PRAGMA {pragma}")


def write_lock(connection: Connection | None = None) -> None:
    """Be the only writer until the transaction ends, so that a count made now is still true then."""
    connection = connection or db.session.connection()
    driver: Any = connection.connection.driver_connection
    if connection.dialect.name == "postgresql":
        connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_WRITE_LOCK_ID})")
    elif not driver.in_transaction:
        connection.exec_driver_sql("BEGIN IMMEDIATE")


def upsert(model: type[Base]) -> postgresql.Insert | sqlite.Insert:
    """An INSERT that has `on_conflict_do_nothing` and `on_conflict_do_update`."""
    dialect = postgresql if db.engine.dialect.name == "postgresql" else sqlite
    statement: postgresql.Insert | sqlite.Insert = dialect.insert(Base.metadata.tables[model.__tablename__])
    return statement


def insert_new(model: type[Base], rows: Sequence[Mapping[str, Any]]) -> None:
    """Insert the rows that are not there yet."""
    if rows:
        db.session.execute(upsert(model).on_conflict_do_nothing(), rows)


def chunks(items: Iterable[Item], size: int = IN_LIMIT) -> Iterator[list[Item]]:
    iterator = iter(items)
    while chunk := list(islice(iterator, size)):
        yield chunk


def _name_the_folder(context: ExceptionContext) -> None:
    """SQLite says "disk I/O error" whatever is wrong with its folder."""
    error = context.original_exception
    if getattr(error, "sqlite_errorcode", 0) & 0xFF in _STORAGE_FAULTS and context.engine:
        file = Path(context.engine.url.database or "")
        error.args = (f"{error}. {_storage_fault(file)}",)


def _storage_fault(file: Path) -> str:
    folder = file.parent
    if not folder.is_dir():
        return f"The folder {folder} does not exist."
    if not all(os.access(path, os.W_OK) for path in (folder, *folder.glob(f"{glob.escape(file.name)}*"))):
        return (
            f"The data folder {folder} is read-only. Allow writing to it, or set FACTLIGHT_HOME to another."
        )
    if shutil.disk_usage(folder).free < _NEARLY_FULL_BYTES:
        return f"The disk that holds the data folder {folder} is full. Free some space."
    return f"The data folder {folder} cannot be written to: its disk or quota may be full."


def explain(error: DBAPIError) -> str:
    """The driver's first line, which holds no statement, parameter or password."""
    return f"The database failed: {str(error.orig).strip().splitlines()[0]}"
