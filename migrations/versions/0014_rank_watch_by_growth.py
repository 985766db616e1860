"""Rank Watch's stories by growth, search them by their words, and keep no text of unvetted accounts."""

import json
import zlib
from math import log2

import sqlalchemy as sa
from alembic import op

from server.watch.topics import searchable

revision = "0014"
down_revision = "0013"

# As in server/watch/ranking.py at this revision.
TIERS = {"unclear": 60, "satire": 40, "not_checked": 30, "no_warning": 20}
FLAGGED_TIERS = {"ruling": 100, "wording": 80}
FLAGGED, TIER_WIDTH, HALF_LIFE = 90, 1e9, 1_200


def upgrade() -> None:
    op.add_column("watch_state", sa.Column("clock_error", sa.Double(), nullable=False, server_default="0"))
    op.add_column(
        "watch_state", sa.Column("vetted_up_to", sa.BigInteger(), nullable=False, server_default="0")
    )
    op.add_column("watch_state", sa.Column("webhook_error", sa.String(), nullable=True))
    op.add_column("watch_links", sa.Column("tier", sa.Integer(), nullable=True))
    op.add_column("watch_links", sa.Column("heat", sa.Double(), nullable=False, server_default="0"))
    op.add_column("watch_stories", sa.Column("stale", sa.Integer(), nullable=True))
    op.add_column("watch_stories", sa.Column("case_id", sa.Integer(), nullable=True))
    op.create_index("ix_watch_stories_listed_at", "watch_stories", ["listed_at"])
    is_stale = sa.text("stale IS NOT NULL")
    op.create_index(
        "ix_watch_stories_stale", "watch_stories", ["stale"], sqlite_where=is_stale, postgresql_where=is_stale
    )
    op.execute(
        "UPDATE watch_posts SET text = '' WHERE locator IS NULL "
        "AND link IN (SELECT key FROM watch_links WHERE NOT is_story)"
    )
    # Opt-outs were asked of a service that does not have them, so everyone is due for vetting again.
    op.execute("UPDATE watch_accounts SET vetted_until = vetted_until - 7 * 86400 WHERE vetted_until > 0")
    # Labels used to be noticed only when a story was listed.
    op.execute(
        "UPDATE watch_stories SET stale = 3 WHERE coalesce(label, '') <> coalesce((SELECT max(label) "
        "FROM articles WHERE articles.link = watch_stories.link AND ground = 'analyst'), '')"
    )
    _rank_stories()


def _rank_stories() -> None:
    execute = op.get_bind().execute
    story = sa.text(
        "SELECT page, result, last_at, posts + reposts AS reach "
        "FROM watch_stories JOIN watch_links ON key = link WHERE link = :key"
    )
    ranking = sa.text("UPDATE watch_links SET tier = :tier, heat = :heat, rank = :rank WHERE key = :key")
    wording = sa.text("UPDATE watch_stories SET words = :words WHERE link = :key")
    for key in execute(sa.text("SELECT link FROM watch_stories")).scalars().all():
        row = execute(story, {"key": key}).one()
        page, result = (json.loads(zlib.decompress(packed)) for packed in (row.page, row.result))
        tier = TIERS.get(result["verdict"]) or FLAGGED_TIERS.get(result["ground"], FLAGGED)
        heat = row.last_at / HALF_LIFE + log2(1 + row.reach) / 2
        execute(ranking, {"key": key, "tier": tier, "heat": heat, "rank": tier * TIER_WIDTH + heat})
        execute(wording, {"key": key, "words": searchable(page["title"], page["url"], page["text"])})
