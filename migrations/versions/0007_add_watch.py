"""Add Watch."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.create_table(
        "watch_accounts",
        sa.Column("digest", sa.String(), nullable=False),
        sa.Column("hides_from_visitors", sa.Boolean(), nullable=False),
        sa.Column("opts_out", sa.Boolean(), nullable=False),
        sa.Column("vetted_until", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("digest", name=op.f("pk_watch_accounts")),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "watch_gaps",
        sa.Column("start", sa.Double(), nullable=False),
        sa.Column("end", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("start", name=op.f("pk_watch_gaps")),
    )
    op.create_table(
        "watch_links",
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("url", sa.String(), nullable=True),
        sa.Column("moved_to", sa.String(), nullable=True),
        sa.Column("first_at", sa.Double(), nullable=False),
        sa.Column("last_at", sa.Double(), nullable=False),
        sa.Column("posts", sa.Integer(), nullable=False),
        sa.Column("reposts", sa.Integer(), nullable=False),
        sa.Column("spread", sa.JSON(none_as_null=True), nullable=True),
        sa.Column("full", sa.Boolean(), nullable=False),
        sa.Column("is_story", sa.Boolean(), nullable=False),
        sa.Column("found_by", sa.String(), nullable=True),
        sa.Column("due_at", sa.Double(), nullable=True),
        sa.Column("claimed_until", sa.Double(), nullable=False),
        sa.Column("verdict", sa.String(), nullable=True),
        sa.Column("risk", sa.Double(), nullable=True),
        sa.Column("rank", sa.Double(), nullable=True),
        sa.PrimaryKeyConstraint("key", name=op.f("pk_watch_links")),
        sqlite_with_rowid=False,
    )
    with op.batch_alter_table("watch_links", schema=None) as batch_op:
        batch_op.create_index(
            batch_op.f("ix_watch_links_due_at"),
            ["due_at"],
            unique=False,
            sqlite_where=sa.text("due_at IS NOT NULL"),
            postgresql_where=sa.text("due_at IS NOT NULL"),
        )
        batch_op.create_index(
            batch_op.f("ix_watch_links_last_at"),
            ["last_at"],
            unique=False,
            sqlite_where=sa.text("NOT is_story"),
            postgresql_where=sa.text("NOT is_story"),
        )
        batch_op.create_index(
            batch_op.f("ix_watch_links_rank_last_at"),
            ["rank", "last_at"],
            unique=False,
            sqlite_where=sa.text("rank IS NOT NULL"),
            postgresql_where=sa.text("rank IS NOT NULL"),
        )

    op.create_table(
        "watch_sources",
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("value", sa.String(), nullable=False),
        sa.Column("account", sa.String(), nullable=True),
        sa.Column("place", sa.JSON(), nullable=False),
        sa.Column("due_at", sa.Double(), nullable=False),
        sa.Column("read_at", sa.Double(), nullable=True),
        sa.Column("error", sa.String(), nullable=True),
        sa.PrimaryKeyConstraint("kind", "value", name=op.f("pk_watch_sources")),
    )
    op.create_table(
        "watch_state",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("on", sa.Boolean(), nullable=False),
        sa.Column("with_stream", sa.Boolean(), nullable=False),
        sa.Column("holder", sa.String(), nullable=True),
        sa.Column("held_until", sa.Double(), nullable=False),
        sa.Column("connected", sa.Boolean(), nullable=False),
        sa.Column("error", sa.String(), nullable=True),
        sa.Column("stream_url", sa.String(), nullable=True),
        sa.Column("cursor", sa.BigInteger(), nullable=True),
        sa.Column("stream_time", sa.Double(), nullable=True),
        sa.Column("behind", sa.Double(), nullable=False),
        sa.Column("events", sa.BigInteger(), nullable=False),
        sa.Column("malformed", sa.BigInteger(), nullable=False),
        sa.Column("tidied_at", sa.Double(), nullable=False),
        sa.Column("bytes_used", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_watch_state")),
    )
    op.create_table(
        "watch_posts",
        sa.Column("link", sa.String(), nullable=False),
        sa.Column("account", sa.String(), nullable=False),
        sa.Column("post_id", sa.String(), nullable=False),
        sa.Column("at", sa.Double(), nullable=True),
        sa.Column("text", sa.String(), nullable=False),
        sa.Column("handle", sa.String(), nullable=True),
        sa.Column("locator", sa.String(), nullable=True),
        sa.Column("looked_up_at", sa.Double(), nullable=True),
        sa.ForeignKeyConstraint(
            ["link"], ["watch_links.key"], name=op.f("fk_watch_posts_link"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("link", "account", "post_id", name=op.f("pk_watch_posts")),
        sqlite_with_rowid=False,
    )
    with op.batch_alter_table("watch_posts", schema=None) as batch_op:
        batch_op.create_index(
            batch_op.f("ix_watch_posts_account_post_id"), ["account", "post_id"], unique=False
        )
        batch_op.create_index(
            batch_op.f("ix_watch_posts_looked_up_at"),
            ["looked_up_at"],
            unique=False,
            sqlite_where=sa.text("looked_up_at IS NOT NULL"),
            postgresql_where=sa.text("looked_up_at IS NOT NULL"),
        )

    op.create_table(
        "watch_stories",
        sa.Column("link", sa.String(), nullable=False),
        sa.Column("listed_at", sa.Double(), nullable=False),
        sa.Column("flagged_at", sa.Double(), nullable=True),
        sa.Column("webhook_due_at", sa.Double(), nullable=True),
        sa.Column("dismissed", sa.Boolean(), nullable=False),
        sa.Column("label", sa.String(), nullable=True),
        sa.Column("read_at_posts", sa.Integer(), nullable=False),
        sa.Column("retries", sa.Integer(), nullable=False),
        sa.Column("words", sa.String(), nullable=False),
        sa.Column("result", sa.LargeBinary(), nullable=False),
        sa.Column("page", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(
            ["link"], ["watch_links.key"], name=op.f("fk_watch_stories_link"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("link", name=op.f("pk_watch_stories")),
    )
    with op.batch_alter_table("watch_stories", schema=None) as batch_op:
        batch_op.create_index(
            batch_op.f("ix_watch_stories_flagged_at"),
            ["flagged_at"],
            unique=False,
            sqlite_where=sa.text("flagged_at IS NOT NULL"),
            postgresql_where=sa.text("flagged_at IS NOT NULL"),
        )
        batch_op.create_index(
            batch_op.f("ix_watch_stories_webhook_due_at"),
            ["webhook_due_at"],
            unique=False,
            sqlite_where=sa.text("webhook_due_at IS NOT NULL"),
            postgresql_where=sa.text("webhook_due_at IS NOT NULL"),
        )
