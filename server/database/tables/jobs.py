"""The record of each job. The queue only wakes a worker; this table says what is to be done."""

from time import time
from typing import Any, Literal

from sqlalchemy import JSON, Double, String
from sqlalchemy.orm import Mapped, mapped_column

from server.database.connection import Base

JobState = Literal["queued", "running", "done", "failed", "cancelled"]


class Job(Base):
    __tablename__ = "jobs"

    id: Mapped[str] = mapped_column(primary_key=True)
    kind: Mapped[str] = mapped_column(index=True)
    role: Mapped[str]  # the least that may follow or cancel it
    single: Mapped[str | None] = mapped_column(unique=True)  # while set, a like request joins this job
    state: Mapped[JobState] = mapped_column(String, default="queued", index=True)
    attempts: Mapped[int] = mapped_column(default=0)  # also tells a worker that it has lost the job
    crashes: Mapped[int] = mapped_column(default=0)
    due_at: Mapped[float] = mapped_column(Double, default=0)  # the end of a sleep, or of a worker's lease
    cancelling: Mapped[bool] = mapped_column(default=False)
    created_at: Mapped[float] = mapped_column(Double, default=time)
    progress: Mapped[float] = mapped_column(Double, default=0)
    message: Mapped[str] = mapped_column(default="Waiting for a worker")
    error: Mapped[str | None]
    log: Mapped[list[str]] = mapped_column(JSON, default=list)
    args: Mapped[dict[str, Any]] = mapped_column(JSON, deferred=True)
    result: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True))
