"""Add collecting."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "spending",
        sa.Column("day", sa.String(), nullable=False),
        sa.Column("thousandths", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("day", name=op.f("pk_spending")),
    )
    op.create_table(
        "bare_tweets",
        sa.Column("article_id", sa.Integer(), nullable=False),
        sa.Column("ids", sa.String(), nullable=False),
        sa.Column("asked", sa.Integer(), nullable=False),
        sa.Column("finished", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["article_id"], ["articles.id"], name=op.f("fk_bare_tweets_article_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("article_id", name=op.f("pk_bare_tweets")),
    )
    op.create_table(
        "collected_posts",
        sa.Column("account", sa.String(), nullable=False),
        sa.Column("post_id", sa.String(), nullable=False),
        sa.Column("platform", sa.String(), nullable=False),
        sa.Column("locator", sa.String(), nullable=False),
        sa.Column("checked_at", sa.Double(), nullable=False),
        sa.ForeignKeyConstraint(
            ["account"], ["accounts.key"], name=op.f("fk_collected_posts_account"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("account", "post_id", name=op.f("pk_collected_posts")),
    )
    with op.batch_alter_table("collected_posts", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_collected_posts_checked_at"), ["checked_at"], unique=False)
        batch_op.create_index(batch_op.f("ix_collected_posts_locator"), ["locator"], unique=False)
