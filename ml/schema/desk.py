"""The desk's cases and rulings, as every client sees them."""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import BaseModel, Field, computed_field

from ml.schema.inputs import Count, Text, Title, Url
from ml.schema.values import Label, Origin, Stake, Tone

MAX_CLAIM_CHARS = 1_000
MAX_WHY_CHARS = 2_000
MAX_NOTE_CHARS = 5_000
MAX_ARRIVAL_CHARS = 100_000
MAX_EVIDENCE_LINKS = 10
MAX_ROWS = 1_000

Rating = Literal["false", "misleading", "true", "satire", "unproven"]
CaseStatus = Literal["open", "in_progress", "ruled", "closed"]
CaseView = Literal["open", "mine", "unassigned", "ruled", "closed"]
ArrivalKind = Literal["tip", "report", "watch", "batch"]
Id = Annotated[int, Field(ge=1, lt=2**31)]
Comment = Annotated[Text, Field(max_length=MAX_NOTE_CHARS)]
Name = Annotated[Text, Field(max_length=200)]

RATING_NAMES: dict[Rating, str] = {
    "false": "False",
    "misleading": "Misleading",
    "true": "True",
    "satire": "Satire",
    "unproven": "Unproven",
}
RATING_TONES: dict[Rating, Tone] = {
    "false": "bad",
    "misleading": "caution",
    "true": "good",
    "satire": "satire",
    "unproven": "neutral",
}
RATING_LABELS: dict[Rating, Label] = {"false": "fake", "true": "real", "satire": "satire"}
STATUS_NAMES: dict[CaseStatus, str] = {
    "open": "Open",
    "in_progress": "In progress",
    "ruled": "Ruled",
    "closed": "Closed",
}
KIND_NAMES: dict[ArrivalKind, str] = {
    "tip": "Tip",
    "report": "Reader's report",
    "watch": "From Watch",
    "batch": "From a batch",
}


def claim_to_rule_on(url: str | None, title: str | None, text: str | None) -> str | None:
    """A short message's words. A label holds for those very words, and a ruling for rewordings too."""
    words = " ".join(f"{title or ''} {text or ''}".split())
    return words if words and not url and len(words) <= MAX_CLAIM_CHARS else None


class NewTip(BaseModel):
    """What a check read: its result's `url`, `title`, `text` and `origin`."""

    url: Url | None = None
    title: Title | None = None
    text: Annotated[Text, Field(max_length=MAX_ARRIVAL_CHARS)] | None = None
    origin: Origin | None = None
    comment: Comment | None = Field(None, description="What the sender wants the fact-checkers to know")


class NewRow(NewTip):
    reach: Count = Field(0, description="Its posts and reposts, where they are known")


class NewRows(BaseModel):
    rows: Annotated[list[NewRow], Field(min_length=1, max_length=MAX_ROWS)]


class SentRows(BaseModel):
    cases: list[int] = Field(description="Each row's case. A case that is later merged leads to its new one")


class TipReceipt(BaseModel):
    ticket: str = Field(description="A secret that opens the answer, and nothing else")
    path: str = Field(description="The page on this server where the answer will appear")


class TipAnswer(BaseModel):
    state: Literal["waiting", "ruled", "closed"]
    text: str = Field(description="A few plain lines")


class Reply(BaseModel):
    text: str = Field(description="A few plain lines that answer the person who forwarded it")
    may_ask: bool = Field(description="Nothing settles it, so “Ask a fact-checker” is offered")


class RulingText(BaseModel):
    claim: Annotated[Text, Field(max_length=MAX_CLAIM_CHARS)] = Field(description="As its believers put it")
    rating: Rating
    why: Annotated[Text, Field(max_length=MAX_WHY_CHARS)]
    evidence: Annotated[list[Url], Field(max_length=MAX_EVIDENCE_LINKS)] = []
    article_url: Url | None = Field(None, description="Your own article about it, if there is one")


class NewRuling(RulingText):
    case: Id | None = Field(None, description="The case that it settles; 409 if that already has a ruling")
    label_arrivals: Annotated[list[Id], Field(max_length=MAX_ROWS)] = Field(
        [], description="The case's arrivals that a false, true or satire rating also labels"
    )


class Correction(RulingText):
    version: Id = Field(description="The version that you saw; if there is a newer one, the answer is 409")


class RulingVersion(RulingText):
    version: int
    by: str
    at: datetime
    withdrawn: bool

    @computed_field  # type: ignore[prop-decorator]
    @property
    def rating_name(self) -> str:
        return RATING_NAMES[self.rating]

    @computed_field  # type: ignore[prop-decorator]
    @property
    def tone(self) -> Tone:
        return RATING_TONES[self.rating]


class DeskRuling(RulingVersion):
    id: int
    path: str = Field(description="Its page on this server")
    earlier: list[RulingVersion] = Field([], description="Newest first")


class RulingList(BaseModel):
    rulings: list[DeskRuling] = Field(description="Newest first")
    more: bool


class Arrival(BaseModel):
    id: int
    kind: ArrivalKind
    url: str | None
    title: str | None
    text: str | None
    origin: Origin | None
    language: str | None
    comment: str | None
    suggested_label: Label | None = Field(description="What the reader who reported it thinks it is")
    report: int | None = Field(description="Its id for `review/ID/accept`, while that report waits")
    label: Label | None = Field(description="The story's present label")
    reach: int
    sent_by: str | None = Field(description="The analyst who sent it. A reader is never named")
    sent_at: datetime

    @computed_field  # type: ignore[prop-decorator]
    @property
    def kind_name(self) -> str:
        return KIND_NAMES[self.kind]


class CaseEvent(BaseModel):
    id: int
    is_note: bool = Field(description="Else it records a change")
    text: str
    by: str | None = Field(description="Null when Factlight did it")
    at: datetime


class CaseSummary(BaseModel):
    id: int
    title: str
    status: CaseStatus
    assignee: str | None
    asked: int = Field(description="How many readers sent a tip or a report")
    reach: int
    stake: Stake | None
    arrival_count: int
    opened_at: datetime
    updated_at: datetime

    @computed_field  # type: ignore[prop-decorator]
    @property
    def status_name(self) -> str:
        return STATUS_NAMES[self.status]


class Case(CaseSummary):
    arrivals: list[Arrival] = Field(description="Oldest first: the first hundred and the last")
    history: list[CaseEvent] = Field(description="Notes and changes, oldest first")
    ruling: DeskRuling | None
    waiting: int = Field(description="How many who asked have not had an answer")


class CaseList(BaseModel):
    cases: list[CaseSummary] = Field(description="Most pressing first; ruled and closed ones newest first")
    more: bool
    counts: dict[CaseView, int]
    analysts: list[str] = Field(description="The names that a case can be assigned to")
    me: str
    notice: str | None = Field(None, description="Something that keeps tips from arriving")


class CaseChange(BaseModel):
    """Only the fields that are sent change. If an `expect_` field is out of date, the answer is 409."""

    status: Literal["open", "in_progress", "closed"] | None = None
    assignee: Name | None = Field(None, description="Empty for nobody")
    expect_status: CaseStatus | None = None
    expect_assignee: Name | None = Field(None, description="Empty for nobody")


class NewNote(BaseModel):
    text: Comment


class Merge(BaseModel):
    into: Id


class Split(BaseModel):
    arrivals: Annotated[list[Id], Field(min_length=1, max_length=MAX_ROWS)]


class Answer(BaseModel):
    """Settles a case with a ruling that exists."""

    ruling: Id
    label_arrivals: Annotated[list[Id], Field(max_length=MAX_ROWS)] = []


class Publishing(BaseModel):
    publisher: Name = Field(description="The name that rulings appear under")
    feed: bool = Field(description="Whether anyone may read the rulings and their feed without a token")
