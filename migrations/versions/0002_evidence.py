"""Site ratings and fact-checks."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "feeds",
        sa.Column("name", sa.String(), primary_key=True),
        sa.Column("size", sa.Integer(), nullable=False),
        sa.Column("date", sa.String()),
        sa.Column("imported_at", sa.Double()),
        sa.Column("kept_fresh", sa.Boolean(), nullable=False),
        sa.Column("failed_at", sa.Double()),
        sa.Column("error", sa.String()),
    )
    op.create_table(
        "editions",
        sa.Column("name", sa.String(), primary_key=True),
        sa.Column("stamp", sa.String(), nullable=False),
        sa.Column("content", sa.LargeBinary(), nullable=False),
    )
    op.create_table(
        "site_overrides",
        sa.Column("site", sa.String(), primary_key=True),
        sa.Column("grade", sa.String(), nullable=False),
        sa.Column("note", sa.String(), nullable=False),
        sa.Column("date", sa.String(), nullable=False),
    )
    op.create_table(
        "fact_checks",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("key", sa.String(), nullable=False, unique=True),
        sa.Column("given_id", sa.String()),
        sa.Column("claim", sa.String(), nullable=False),
        sa.Column("title", sa.String()),
        sa.Column("subtitle", sa.String()),
        sa.Column("rating", sa.String()),
        sa.Column("publisher", sa.String()),
        sa.Column("url", sa.String()),
        sa.Column("date", sa.String()),
        sa.Column("home", sa.String(), index=True),
        sa.Column("feed_run", sa.Double()),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "appearances",
        sa.Column("page", sa.String(), primary_key=True),
        sa.Column("check_key", sa.String(), primary_key=True, index=True),
        sqlite_with_rowid=False,
    )
