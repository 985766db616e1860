"""Keep records fair: mark posts that are no shares or were searched for, and hold a stream's links."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column("engagements", sa.Column("counts", sa.Boolean(), server_default=sa.true(), nullable=False))
    op.add_column("engagements", sa.Column("picked", sa.Boolean(), server_default=sa.false(), nullable=False))
    op.add_column("accounts", sa.Column("feed_read", sa.Boolean(), server_default=sa.false(), nullable=False))
    for name in ("picked_fake_stories", "picked_low_links"):
        op.add_column("accounts", sa.Column(name, sa.Integer(), server_default="0", nullable=False))
    op.create_table(
        "seen_links",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("account", sa.String(), nullable=False),
        sa.Column("post_id", sa.String(), nullable=False),
        sa.Column("posted_at", sa.Double(), nullable=True),
        sa.Column("link", sa.String(), nullable=False),
        sa.Column("site", sa.String(), nullable=False),
        sa.Column("url", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_seen_links")),
    )
    op.create_index("ix_seen_links_account_id", "seen_links", ["account", "id"])
