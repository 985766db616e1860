"""Keep each account in one place."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.drop_index("ix_accounts_stale", "accounts")
    if op.get_bind().dialect.name == "sqlite":
        with op.batch_alter_table("accounts", recreate="always", table_kwargs={"sqlite_with_rowid": False}):
            pass
    stale = sa.column("stale").is_(True)
    op.create_index("ix_accounts_stale", "accounts", ["stale"], sqlite_where=stale, postgresql_where=stale)
