"""Index the texts of ruled stories, so that their copies find them."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    # It is filled when the stored articles are re-keyed, which follows any upgrade of the first release.
    op.create_table(
        "copy_marks",
        sa.Column("mark", sa.BigInteger(), nullable=False),
        sa.Column("article_id", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["article_id"], ["articles.id"], name=op.f("fk_copy_marks_article_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("mark", "article_id", name=op.f("pk_copy_marks")),
        sqlite_with_rowid=False,
    )
    op.create_index("ix_copy_marks_article_id", "copy_marks", ["article_id"])
