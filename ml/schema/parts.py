"""The parts into which whatever a user hands over is split."""

from dataclasses import dataclass, field
from typing import Any

from pydantic import BaseModel, Field, computed_field

from ml.schema.display import counted
from ml.schema.results import Result

MAX_UPLOAD_BYTES = 250_000_000


@dataclass(slots=True)
class Part:
    """One thing to check, or the reason why it could not be read."""

    article: dict[str, Any]  # the keys of `ArticleInput`, not yet validated
    extra: dict[str, Any] = field(default_factory=dict)  # the user's other columns
    error: str | None = None
    language: str | None = None
    thumbnail: str | None = None  # a data: URL


class Tally(BaseModel):
    parts: int = 0
    unread: int = Field(0, description="Parts that have an `error`")
    greetings: int = Field(0, description="Chat messages that hold no claim, and so are not parts")
    repeats: int = Field(0, description="Words and links that a chat had already given")
    omitted: int = Field(0, description="Attachments that a chat was exported without")

    @property
    def has_unchecked(self) -> bool:
        return bool(self.unread or self.greetings or self.repeats or self.omitted)

    @computed_field  # type: ignore[prop-decorator]
    @property
    def summary(self) -> str:
        unread = f", of which {self.unread:,} could not be read" if self.unread else ""
        sentences = [f"{counted(self.parts, 'part')}{unread}."]
        if self.greetings:
            greetings = counted(self.greetings, "greeting or short reply", "greetings or short replies")
            sentences.append(f"Left out {greetings}.")
        if self.repeats:
            sentences.append(f"Left out {counted(self.repeats, 'repeat')} of an earlier message.")
        if self.omitted:
            omitted = counted(self.omitted, "attachment")
            sentences.append(f"The export lacks {omitted}; export the chat with its media to check those.")
        return " ".join(sentences)


class Reading(BaseModel):
    parts: list[Part] = []
    results: list[Result] = Field([], description="One for each part, in order; filled only on request")
    tally: Tally = Field(default_factory=Tally)
    notes: list[str] = Field([], description="Which sheets and columns were read, and what was passed over")
