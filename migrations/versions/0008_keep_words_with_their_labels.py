"""Keep titles and texts with the labels that brought them, each import's rows, and reports on texts."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    added = {
        "labels": ("title", "text"),
        "label_imports": ("source",),
        "feedback": ("title", "text", "fingerprint"),
    }
    for table, columns in added.items():
        for column in columns:
            op.add_column(table, sa.Column(column, sa.String(), nullable=True))
    op.create_index("ix_feedback_fingerprint", "feedback", ["fingerprint"])
    op.create_table(
        "import_rows",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("import_id", sa.Integer(), nullable=False),
        sa.Column("line", sa.Integer(), nullable=False),
        sa.Column("outcome", sa.String(), nullable=False),
        sa.Column("story", sa.String(), nullable=False),
        sa.Column("label", sa.String(), nullable=True),
        sa.Column("note", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(
            ["import_id"], ["label_imports.id"], name=op.f("fk_import_rows_import_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_import_rows")),
    )
    op.create_index("ix_import_rows_import_id", "import_rows", ["import_id"])

    # Outside a corpus, only labels brought words. Which one did is unknown, so each keeps them.
    op.execute(
        """
        UPDATE labels SET title = articles.title, text = articles.text
        FROM articles WHERE articles.id = labels.article_id AND articles.corpus IS NULL
        """
    )
    op.execute(
        """
        UPDATE articles SET title = NULL, text = NULL
        WHERE corpus IS NULL AND id IN (SELECT article_id FROM labels) AND id NOT IN (
            SELECT article_id FROM labels LEFT JOIN label_imports ON label_imports.id = import_id
            WHERE withdrawn_at IS NULL AND (import_id IS NULL OR state = 'active')
        )
        """
    )
