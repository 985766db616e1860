"""Mend fact-checks' dates, and keep their languages and what admins say that their ratings mean."""

from collections import defaultdict

import sqlalchemy as sa
from alembic import op

from ml.claims.factchecks.dates import Order, iso_date, order_shown_by

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.add_column("fact_checks", sa.Column("language", sa.String(), nullable=True))
    op.create_table(
        "rating_mappings",
        sa.Column("publisher", sa.String(), nullable=False),
        sa.Column("rating", sa.String(), nullable=False),
        sa.Column("meaning", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("publisher", "rating", name=op.f("pk_rating_mappings")),
    )
    _mend_dates()
    # Rows of the feed without a record of its import were left by one that stopped part-way.
    op.execute("""
        INSERT INTO feeds (name, size, kept_fresh)
        SELECT 'unfinished:claimreview', 0, FALSE
        WHERE EXISTS (SELECT 1 FROM fact_checks WHERE feed_run IS NOT NULL)
        AND NOT EXISTS (SELECT 1 FROM feeds WHERE name = 'claimreview' AND imported_at IS NOT NULL)
    """)


def _mend_dates() -> None:
    """A publisher's other dates settle whether it puts the day first."""
    connection = op.get_bind()
    unread = "SELECT id, publisher, date FROM fact_checks WHERE date NOT LIKE '____-__-__'"
    rows = connection.execute(sa.text(unread)).all()
    orders: dict[str | None, set[Order]] = defaultdict(set)
    for _, publisher, written in rows:
        if order := order_shown_by(written):
            orders[publisher].add(order)
    settled = {publisher: found.pop() for publisher, found in orders.items() if len(found) == 1}
    mended = [{"id": key, "date": iso_date(written, settled.get(name))} for key, name, written in rows]
    if mended:
        connection.execute(sa.text("UPDATE fact_checks SET date = :date WHERE id = :id"), mended)
