"""Keep records fair: mark posts that are no shares or were searched for, and hold a stream's links."""

import sqlalchemy as sa
from alembic import op

from server.store.shares import filter_stored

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
    _mark_picked()
    filter_stored(op.get_bind())


def _mark_picked() -> None:
    """Nothing said how a post was collected, so each is taken as searched for until its feed is read."""
    op.execute("""
        UPDATE engagements SET picked = true
        WHERE (account, post_id) IN (SELECT account, post_id FROM collected_posts)
        AND article_id IN (SELECT id FROM articles WHERE corpus IS NULL)
    """)
    # A search stored one link at a time. Only a feed stored several links of an account as it saw its handle.
    op.execute("""
        UPDATE accounts SET feed_read = true WHERE key IN (
            SELECT c.account FROM collected_posts c
            JOIN handles h ON h.account = c.account AND h.seen_at = c.checked_at
            JOIN engagements e ON e.account = c.account AND e.post_id = c.post_id AND e.picked
            GROUP BY c.account, c.checked_at
            HAVING count(DISTINCT e.article_id) > 1 AND count(DISTINCT e.post_id) > 1
        )
    """)
    op.execute("UPDATE accounts SET stale = true WHERE key IN (SELECT account FROM collected_posts)")
