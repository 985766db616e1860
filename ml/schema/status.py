"""The state of a job and of the installation, as every client sees it."""

from typing import Literal

from pydantic import BaseModel, Field


class JobStatus(BaseModel):
    id: str
    kind: str
    state: Literal["queued", "running", "done", "failed", "cancelled"]
    progress: float = Field(description="From 0 to 1")
    message: str
    log: list[str]
    result: dict[str, object] | None
    error: str | None


class SetupStep(BaseModel):
    name: str
    title: str
    about: str = Field(description="What it downloads or changes")
    done: bool
    missing: str | None = Field(description="What goes wrong without it; null when it is done or optional")
    job_id: str | None = Field(None, description="The job that is doing it now, which an admin can follow")


class SetupStatus(BaseModel):
    version: str
    steps: list[SetupStep]
    upgrade: str | None = Field(None, description="What to do, when the calling extension is out of date")
