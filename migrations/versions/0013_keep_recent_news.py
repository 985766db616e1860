"""Keep well-rated outlets' recent reports, and fact-checkers' reasons."""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    op.add_column("fact_checks", sa.Column("explanation", sa.String(), nullable=True))
    op.create_table(
        "news_reports",
        sa.Column("id", sa.Integer(), nullable=False),
        *(
            sa.Column(name, sa.String(), nullable=False)
            for name in ("key", "url", "site", "title", "summary")
        ),
        sa.Column("published", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_news_reports")),
        sa.UniqueConstraint("key", name=op.f("uq_news_reports_key")),
        sqlite_autoincrement=True,
    )
