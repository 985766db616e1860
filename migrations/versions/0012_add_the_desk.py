"""Add the desk and the tip-line, and make each report that waits for review a case."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"

TITLE_CHARS = 160
RANK_OF_ONE_REPORT = 3.0


def upgrade() -> None:
    _create_rulings()
    cases, arrivals = _create_cases()
    _create_tip_line()
    _move_reports(cases, arrivals)


def _create_rulings() -> None:
    op.create_table(
        "rulings",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("uuid", sa.String, nullable=False, unique=True),
    )
    op.create_table(
        "ruling_versions",
        sa.Column("ruling_id", sa.Integer, sa.ForeignKey("rulings.id"), primary_key=True),
        sa.Column("version", sa.Integer, primary_key=True),
        sa.Column("claim", sa.String, nullable=False),
        sa.Column("rating", sa.String, nullable=False),
        sa.Column("why", sa.String, nullable=False),
        sa.Column("evidence", sa.JSON, nullable=False),
        sa.Column("article_url", sa.String),
        sa.Column("withdrawn", sa.Boolean, nullable=False),
        sa.Column("by", sa.String, nullable=False),
        sa.Column("at", sa.Double, nullable=False),
    )
    op.create_table(
        "ruling_labels",
        sa.Column("ruling_id", sa.Integer, sa.ForeignKey("rulings.id"), primary_key=True),
        sa.Column(
            "label_id",
            sa.Integer,
            sa.ForeignKey("labels.id", ondelete="CASCADE"),
            primary_key=True,
            index=True,
        ),
    )
    op.create_table(
        "desk_publishing",
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("publisher", sa.String, nullable=False),
        sa.Column("feed", sa.Boolean, nullable=False),
    )


def _create_cases() -> tuple[sa.Table, sa.Table]:
    cases = op.create_table(
        "cases",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("status", sa.String, nullable=False),
        sa.Column("assignee", sa.String),
        sa.Column("ruling_id", sa.Integer, sa.ForeignKey("rulings.id"), index=True),
        sa.Column("opened_at", sa.Double, nullable=False),
        sa.Column("updated_at", sa.Double, nullable=False),
        sa.Column("finished_at", sa.Double),
        sa.Column("title", sa.String, nullable=False),
        sa.Column("asked", sa.Integer, nullable=False),
        sa.Column("reach", sa.BigInteger, nullable=False),
        sa.Column("stake", sa.String),
        sa.Column("arrival_count", sa.Integer, nullable=False),
        sa.Column("rank", sa.Double, nullable=False),
        sa.Index("ix_cases_finished_at_rank_id", "finished_at", "rank", "id"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "merged_cases",
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column(
            "case_id", sa.Integer, sa.ForeignKey("cases.id", ondelete="CASCADE"), nullable=False, index=True
        ),
    )
    op.create_table(
        "case_events",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column(
            "case_id", sa.Integer, sa.ForeignKey("cases.id", ondelete="CASCADE"), nullable=False, index=True
        ),
        sa.Column("is_note", sa.Boolean, nullable=False),
        sa.Column("text", sa.String, nullable=False),
        sa.Column("by", sa.String),
        sa.Column("at", sa.Double, nullable=False),
    )
    arrivals = op.create_table(
        "arrivals",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("case_id", sa.Integer, sa.ForeignKey("cases.id"), nullable=False, index=True),
        sa.Column("kind", sa.String, nullable=False),
        sa.Column("key", sa.String, index=True),
        sa.Column("feedback_id", sa.Integer, sa.ForeignKey("feedback.id"), index=True),
        sa.Column("origin", sa.String),
        sa.Column("reach", sa.BigInteger, nullable=False),
        sa.Column("sent_by", sa.String),
        sa.Column("sent_at", sa.Double, nullable=False),
        sa.Column("expires_at", sa.Double, index=True),
        sa.Column("language", sa.String),
        sa.Column("stake", sa.String),
        sa.Column("grouped_with", sa.String, nullable=False, index=True),
        sa.Column("url", sa.String),
        sa.Column("title", sa.String),
        sa.Column("comment", sa.String),
        sa.Column("text", sa.String),
        sqlite_autoincrement=True,
    )
    op.create_table("deleted_arrivals", sa.Column("id", sa.Integer, primary_key=True, autoincrement=False))
    return cases, arrivals


def _create_tip_line() -> None:
    op.create_table(
        "askers",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("arrival_id", sa.Integer, sa.ForeignKey("arrivals.id", ondelete="SET NULL"), index=True),
        sa.Column("ticket", sa.String, unique=True),
        sa.Column("chat_id", sa.BigInteger, index=True),
        sa.Column("message_id", sa.BigInteger),
        sa.Column("ruling_id", sa.Integer, sa.ForeignKey("rulings.id"), index=True),
        sa.Column("asked_at", sa.Double, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "bot_lease",
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("holder", sa.String, nullable=False),
        sa.Column("held_until", sa.Double, nullable=False),
        sa.Column("error", sa.String),
    )
    op.create_table(
        "bot_answered_updates",
        sa.Column("bot_id", sa.BigInteger, primary_key=True),
        sa.Column("update_id", sa.BigInteger, primary_key=True),
        sa.Column("answered_at", sa.Double, nullable=False),
    )


def _move_reports(cases: sa.Table, arrivals: sa.Table) -> None:
    """Each gets a case of its own. The job that groups new arrivals then joins those of one story."""
    connection = op.get_bind()
    waiting = "SELECT id, url, title, text, sent_at FROM feedback WHERE state = 'waiting' AND account IS NULL"
    for report in connection.execute(sa.text(f"{waiting} ORDER BY id")).all():
        case = cases.insert().values(
            status="open",
            opened_at=report.sent_at,
            updated_at=report.sent_at,
            title=(report.title or report.text or report.url or "")[:TITLE_CHARS],
            asked=1,
            reach=0,
            arrival_count=1,
            rank=RANK_OF_ONE_REPORT,
        )
        arrival = arrivals.insert().values(
            case_id=connection.scalar(case.returning(cases.c.id)),
            kind="report",
            feedback_id=report.id,
            reach=0,
            sent_at=report.sent_at,
            grouped_with="",
            url=report.url,
            title=report.title,
            text=report.text,
        )
        connection.execute(arrival)
    op.drop_column("feedback", "title")
    op.drop_column("feedback", "text")
