"""The desk: cases, what arrived about them, who waits for an answer, and the team's rulings."""

from time import time
from typing import Literal

from sqlalchemy import JSON, BigInteger, Double, ForeignKey, Index, String
from sqlalchemy.orm import Mapped, mapped_column, relationship

from ml.schema.desk import ArrivalKind, CaseStatus, Rating
from ml.schema.values import Label, Origin, Stake
from server.database.connection import Base
from server.database.tables.labels import LabelEntry

FeedbackState = Literal["waiting", "accepted", "rejected", "decided"]  # "decided" with its whole case


class Feedback(Base):
    """A dispute of an account's badge, or a reader's report. A report's words are in its arrival."""

    __tablename__ = "feedback"

    id: Mapped[int] = mapped_column(primary_key=True)
    url: Mapped[str | None]
    account: Mapped[str | None]
    label: Mapped[Label | None] = mapped_column(String)
    comment: Mapped[str | None]
    state: Mapped[FeedbackState] = mapped_column(String, default="waiting", index=True)
    sent_at: Mapped[float] = mapped_column(Double, default=time)
    reviewed_by: Mapped[str | None]
    fingerprint: Mapped[str | None] = mapped_column(index=True)  # finds a repeat, while it waits


class StoredRuling(Base):
    __tablename__ = "rulings"

    id: Mapped[int] = mapped_column(primary_key=True)
    uuid: Mapped[str] = mapped_column(unique=True)  # names it among other publishers' fact-checks
    versions: Mapped[list["StoredRulingVersion"]] = relationship(
        lazy="selectin", order_by="StoredRulingVersion.version"
    )

    @property
    def current(self) -> "StoredRulingVersion":
        return self.versions[-1]


class StoredRulingVersion(Base):
    """A correction or a withdrawal adds a version, and none is ever changed."""

    __tablename__ = "ruling_versions"

    ruling_id: Mapped[int] = mapped_column(ForeignKey(StoredRuling.id), primary_key=True)
    version: Mapped[int] = mapped_column(primary_key=True)
    claim: Mapped[str]
    rating: Mapped[Rating] = mapped_column(String)
    why: Mapped[str]
    evidence: Mapped[list[str]] = mapped_column(JSON)
    article_url: Mapped[str | None]
    withdrawn: Mapped[bool]
    by: Mapped[str]
    at: Mapped[float] = mapped_column(Double, default=time)


class RulingLabel(Base):
    """A label that came with a ruling, and is corrected or withdrawn with it."""

    __tablename__ = "ruling_labels"

    ruling_id: Mapped[int] = mapped_column(ForeignKey(StoredRuling.id), primary_key=True)
    label_id: Mapped[int] = mapped_column(
        ForeignKey(LabelEntry.id, ondelete="CASCADE"), primary_key=True, index=True
    )


class StoredCase(Base):
    __tablename__ = "cases"
    # A link to a deleted case must never lead to a newer one.
    __table_args__ = (Index(None, "finished_at", "rank", "id"), {"sqlite_autoincrement": True})

    id: Mapped[int] = mapped_column(primary_key=True)
    status: Mapped[CaseStatus] = mapped_column(String, default="open")
    assignee: Mapped[str | None]
    ruling_id: Mapped[int | None] = mapped_column(ForeignKey(StoredRuling.id), index=True)
    opened_at: Mapped[float] = mapped_column(Double, default=time)
    updated_at: Mapped[float] = mapped_column(Double, default=time)
    finished_at: Mapped[float | None] = mapped_column(Double)  # while it is ruled or closed

    # Derived from its arrivals by server.desk.ranking.
    title: Mapped[str] = mapped_column(default="")
    asked: Mapped[int] = mapped_column(default=0)
    reach: Mapped[int] = mapped_column(BigInteger, default=0)
    stake: Mapped[Stake | None] = mapped_column(String)
    arrival_count: Mapped[int] = mapped_column(default=0)
    rank: Mapped[float] = mapped_column(Double, default=0)


class MergedCase(Base):
    """Leads from the id of a case that was merged to the case that it went into."""

    __tablename__ = "merged_cases"

    id: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    case_id: Mapped[int] = mapped_column(ForeignKey(StoredCase.id, ondelete="CASCADE"), index=True)


class StoredEvent(Base):
    """A note on a case, or a line of its history. Both are only ever added, so no edit can overwrite one."""

    __tablename__ = "case_events"

    id: Mapped[int] = mapped_column(primary_key=True)
    case_id: Mapped[int] = mapped_column(ForeignKey(StoredCase.id, ondelete="CASCADE"), index=True)
    is_note: Mapped[bool]
    text: Mapped[str]
    by: Mapped[str | None]
    at: Mapped[float] = mapped_column(Double, default=time)


class StoredArrival(Base):
    __tablename__ = "arrivals"
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: Mapped[int] = mapped_column(primary_key=True)
    case_id: Mapped[int] = mapped_column(ForeignKey(StoredCase.id), index=True)
    kind: Mapped[ArrivalKind] = mapped_column(String)
    key: Mapped[str | None] = mapped_column(index=True)  # the same for one link, or for the same words
    feedback_id: Mapped[int | None] = mapped_column(ForeignKey(Feedback.id), index=True)
    origin: Mapped[Origin | None] = mapped_column(String)
    reach: Mapped[int] = mapped_column(BigInteger, default=0)
    sent_by: Mapped[str | None]
    sent_at: Mapped[float] = mapped_column(Double, default=time)
    expires_at: Mapped[float | None] = mapped_column(Double, index=True)

    # Filled by server.desk.grouping.
    language: Mapped[str | None]
    stake: Mapped[Stake | None] = mapped_column(String)
    grouped_with: Mapped[str] = mapped_column(default="", index=True)  # names the model; empty until then

    url: Mapped[str | None]
    title: Mapped[str | None]
    comment: Mapped[str | None]
    text: Mapped[str | None]


class DeletedArrival(Base):
    """Waits here until it is also out of the search index."""

    __tablename__ = "deleted_arrivals"

    id: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)


class Asker(Base):
    """The way back to someone who sent a tip: a Telegram chat, or the check page's ticket."""

    __tablename__ = "askers"
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: Mapped[int] = mapped_column(primary_key=True)
    arrival_id: Mapped[int | None] = mapped_column(  # null once the tip is deleted
        ForeignKey(StoredArrival.id, ondelete="SET NULL"), index=True
    )
    ticket: Mapped[str | None] = mapped_column(unique=True)  # a digest
    chat_id: Mapped[int | None] = mapped_column(BigInteger, index=True)
    message_id: Mapped[int | None] = mapped_column(BigInteger)
    ruling_id: Mapped[int | None] = mapped_column(ForeignKey(StoredRuling.id), index=True)  # their answer
    asked_at: Mapped[float] = mapped_column(Double, default=time)


class DeskPublishing(Base):
    """One row, once an admin has changed either setting."""

    __tablename__ = "desk_publishing"

    id: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    publisher: Mapped[str]
    feed: Mapped[bool]
