"""Bringing a database up to this version's schema."""

from pathlib import Path
from typing import TYPE_CHECKING

from sqlalchemy import Connection, inspect

import migrations
from ml.support.errors import InputError
from server.database.connection import db, write_lock

if TYPE_CHECKING:
    from alembic.config import Config

MIGRATIONS = Path(migrations.__file__).parent


def revisions() -> list[str]:
    return sorted(path.name.partition("_")[0] for path in MIGRATIONS.glob("versions/[0-9]*.py"))


def alembic_config(connection: Connection) -> "Config":
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    return config


def revision_of(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    current: str | None = connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
    if current and current not in revisions():
        raise InputError("This database was made by a newer Factlight. Upgrade Factlight to open it.")
    return current


def migrate(target: str | None = None) -> None:
    """Upgrade in one transaction. A current database skips Alembic, which is slow to import."""
    target = target or revisions()[-1]
    with db.engine.connect() as connection:
        if revision_of(connection) == target:
            return
        from alembic.command import upgrade

        if connection.dialect.name == "sqlite":
            # SQLite alters a table by copying it, and dropping the old one must not cascade.
            connection.exec_driver_sql("PRAGMA foreign_keys=OFF")
        write_lock(connection)
        upgrade(alembic_config(connection), target)
        connection.commit()
    db.engine.dispose()
