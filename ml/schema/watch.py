"""What Watch shows, as every client sees it."""

from datetime import datetime
from typing import Literal

from pydantic import BaseModel, Field, computed_field

from ml.schema import display
from ml.schema.results import Result, Sharer
from ml.schema.values import Label

SourceKind = Literal["feed", "account", "mastodon", "tag", "topic"]
Connection = Literal["off", "no_server", "cannot_write", "no_stream", "connecting", "connected"]


class WatchedSharer(Sharer):
    named: bool = Field(True, description="False until its platform confirms that it may be shown")
    text: str = Field("", description="Its post")
    post_url: str | None = None


class WatchedStory(Result):
    """A check's result, with how the story spread. Its `id` names it in the other calls."""

    sharers: list[WatchedSharer] = Field([])  # type: ignore[assignment]
    first_seen: datetime
    last_seen: datetime
    listed_at: datetime = Field(description="When it joined the list, or was first flagged if that was later")
    posts: int
    reposts: int
    reach: str = Field(description="Its posts and reposts, in words")
    spread: list[tuple[datetime, int]] = Field(description="Its running total of posts and reposts")
    found_by: str | None = Field(None, description="The feed, server or listed account that brought it")
    first_posts_known: bool = Field(description="False when a gap in the stream may hide earlier posts")
    alerted: bool = Field(False, description="It gave an alert, and still deserves it")
    label: Label | None = None
    dismissed: bool = False
    case: int | None = Field(None, description="Its case at the desk, once it has been sent there")

    @computed_field  # type: ignore[prop-decorator]
    @property
    def stake_name(self) -> str | None:
        return display.STAKE_NAMES.get(self.stake or "")


class WatchedSource(BaseModel):
    name: str = Field(description="Names it for removal, such as `topic:vaccines`")
    kind: SourceKind
    value: str
    read_at: datetime | None = None
    error: str | None = None


class Gap(BaseModel):
    start: datetime
    end: datetime
    summary: str


class WatchStatus(BaseModel):
    on: bool
    connection: Connection
    with_stream: bool = Field(True, description="False when only the added sources are read")
    summary: str = Field(description="Whether the stream is connected and how far behind it is, in words")
    statement: list[str] = Field(description="What Watch downloads and stores; show it before turning it on")
    behind_seconds: float | None = None
    events: int = 0
    malformed: int = 0
    waiting: int = Field(0, description="Stories that wait for a check")
    warnings: list[str] = Field([], description="Such as a failing webhook or a wrong clock")
    gaps: list[Gap] = []
    sources: list[WatchedSource] = []
    has_ratings: bool = Field(description="Accounts' records need site ratings")
    disk_bytes: int = 0
    disk_cap_bytes: int


class LeftOut(BaseModel):
    stories: int
    alerts: int = Field(description="How many of them would give an alert")
    summary: str


class WatchList(BaseModel):
    stories: list[WatchedStory] = Field(description="Most pressing first, cleared ones last")
    more: bool = Field(description="Whether the limit left some out")
    new: int = Field(0, description="How many of all that match were listed after `seen_until`, up to 1,000")
    latest: datetime | None = Field(
        None, description="When the newest story was listed; pass it as `seen_until`"
    )
    outside_topics: LeftOut | None = Field(None, description="Set when the owner's topics narrow the list")
    status: WatchStatus
