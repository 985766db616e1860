"""What goes into a check and what comes out, as every client sees it."""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError, computed_field

from ml import display
from ml.faults import in_plain_words

Verdict = Literal["likely_false", "unclear", "no_warning", "satire", "not_checked"]
Badge = Literal["strongly_credible", "credible", "not_credible", "unknown"]
Label = Literal["fake", "real", "satire"]
Kind = Literal["post", "repost", "like", "reply"]
Platform = Literal["x", "bluesky", "mastodon"]
Ground = Literal["ruling", "sharers", "site", "wording"]
Grade = Literal["low", "mixed", "high", "satire", "platform"]
Ruling = Literal["false", "mixed", "true", "satire"]

DEFAULT_POSTS = 10
MAX_POSTS = 100
MAX_BATCH = 1_000
MAX_BODY_BYTES = 32_000_000
MAX_URL_CHARS = 8_192
MAX_TITLE_CHARS = 10_000
MAX_TEXT_CHARS = 1_000_000
MAX_HTML_CHARS = 10_000_000
MAX_ENGAGEMENTS = 200_000


def _storable(text: str) -> str:
    """No database stores half a surrogate pair, and Postgres stores no NUL; neither means anything."""
    return text.replace("\0", "").encode(errors="replace").decode()


def _plausible(moment: datetime) -> datetime:
    if not 1900 < moment.year < 3000:
        raise ValueError("the year is out of range")
    return moment


Text = Annotated[str, AfterValidator(_storable)]
Moment = Annotated[datetime, AfterValidator(_plausible)]
Identifier = Annotated[Text, Field(min_length=1, max_length=500)]
Url = Annotated[Text, Field(max_length=MAX_URL_CHARS)]
Title = Annotated[Text, Field(max_length=MAX_TITLE_CHARS)]
Body = Annotated[Text, Field(max_length=MAX_TEXT_CHARS)]
Count = Annotated[int, Field(ge=0, lt=2**53)]


class Input(BaseModel):
    """Unknown keys are ignored, and a numeric id is as good as its digits."""

    model_config = ConfigDict(coerce_numbers_to_str=True)


class EngagementInput(Input):
    account_id: Identifier
    id: Identifier | None = None
    kind: Kind = "post"
    text: Body | None = None
    created_at: Moment | None = None
    parent_id: Identifier | None = None
    links: Annotated[tuple[Url, ...], Field(max_length=100)] = Field(
        (), description="All that the post links to"
    )
    platform: Platform = "x"


class AccountInput(Input):
    id: Identifier
    platform: Platform = "x"
    handle: Annotated[Text, Field(max_length=500)] | None = None
    followers: Count | None = None
    following: Count | None = None
    posts: Count | None = None
    verified: bool | None = None
    has_location: bool | None = None
    created_at: Moment | None = None


class ArticleInput(BaseModel):
    """One thing to check. A link is fetched only when neither text nor HTML comes with it."""

    id: Annotated[Text, Field(max_length=MAX_URL_CHARS)] | int | None = None
    url: Url | None = None
    title: Title | None = None
    text: Body | None = None
    html: Annotated[Text, Field(max_length=MAX_HTML_CHARS)] | None = None
    part: Title | None = Field(None, description="Which part of a pasted message this is; it is echoed")
    engagements: (
        Annotated[list[EngagementInput], Field(max_length=MAX_ENGAGEMENTS, fail_fast=True)] | None
    ) = None
    accounts: Annotated[list[AccountInput], Field(max_length=MAX_ENGAGEMENTS, fail_fast=True)] | None = None


class Signal(BaseModel):
    name: str
    title: str = Field("", description="Its name as people see it")
    contribution: float = Field(description="Added to the log-odds of being false")
    effect: str | None = Field(None, description="Which way it points, in words; null when it weighs little")
    sentence: str


class Sentence(BaseModel):
    text: str = Field(description="Exactly as it stands in the title or the text")
    weight: float = Field(description="Positive when it reads like false news")
    technique: str | None = Field(None, description="What it does, such as `loaded_language`")

    @computed_field  # type: ignore[prop-decorator]
    @property
    def technique_name(self) -> str | None:
        return display.TECHNIQUE_NAMES.get(self.technique or "")


class AccountEvidence(BaseModel):
    real_stories: int = 0
    fake_stories: int = 0
    rated_links: int = 0
    low_rated_links: int = 0


class SharedStory(BaseModel):
    url: str | None
    title: str | None
    ground: Literal["fake", "real", "low_rated_site", "rated_site"]

    @computed_field  # type: ignore[prop-decorator]
    @property
    def ground_name(self) -> str:
        return display.STORY_GROUND_NAMES[self.ground]


class AccountResult(BaseModel):
    account: str = Field(description="The reference as it was asked for")
    handle: str | None = None
    badge: Badge = "unknown"
    score: float | None = Field(None, description="Smoothed share of real stories; null with no evidence")
    real_points: float = 0
    fake_points: float = 0
    evidence: AccountEvidence = AccountEvidence()
    summary: str = Field("", description="The evidence as a count, in words")
    stories: list[SharedStory] = Field([], description="Filled only on request")
    error: str | None = None

    @computed_field  # type: ignore[prop-decorator]
    @property
    def badge_name(self) -> str:
        return display.BADGE_NAMES[self.badge]


class Sharer(AccountResult):
    kind: Kind = "post"
    created_at: datetime | None = None
    acts_with: list[str] = Field([], description="First sharers that post the same links as it, together")


class ListRating(BaseModel):
    publisher: str
    date: str | None
    grade: Grade
    score: float | None = Field(None, description="From 0 (worst) to 1")


class Source(BaseModel):
    site: str
    grade: Grade | None = Field(None, description="What the lists say together; null when none rates it")
    summary: str = ""
    ratings: list[ListRating] = []
    real_stories: int = 0
    fake_stories: int = 0

    @computed_field  # type: ignore[prop-decorator]
    @property
    def grade_name(self) -> str:
        return display.GRADE_NAMES[self.grade]


class FactCheck(BaseModel):
    id: str
    claim: str
    rating: str | None = Field(None, description="In the publisher's words")
    ruling: Ruling | None = None
    publisher: str | None = None
    url: str | None = None
    date: str | None = None
    match: Literal["decides", "repeats_claim", "same_subject", "claim_on_page", "related"] = "related"

    @computed_field  # type: ignore[prop-decorator]
    @property
    def match_name(self) -> str:
        return display.MATCH_NAMES[self.match]


class Result(BaseModel):
    id: str | int | None = None
    url: str | None = None
    title: str | None = None
    verdict: Verdict = "not_checked"
    headline: str = Field(display.VERDICT_NAMES["not_checked"], description="The verdict as people see it")
    ground: Ground | None = Field(None, description="The strongest kind of evidence for the verdict")
    strength: str = Field("", description="How strong the signs are; shown instead of `probability`")
    probability: float | None = Field(None, description="Of being false; null when not checked")
    reason: str | None = Field(None, description="Why it was not checked")
    signals: list[Signal] = Field([], description="Weightiest first")
    sentences: list[Sentence] = []
    claims: list[str] = Field([], description="Up to three of its sentences that are worth checking")
    sharers: list[Sharer] = []
    source: Source | None = None
    fact_checks: list[FactCheck] = []
    part: str | None = Field(None, description="Which part of a pasted message this result is about")
    group: str | None = Field(None, description="The same for rows of one story; filled only on request")
    model: str | None = None
    text: str | None = Field(None, description="The text that was read; filled only on request")
    error: str | None = None

    @computed_field  # type: ignore[prop-decorator]
    @property
    def advice(self) -> str:
        return display.ADVICE[self.verdict]


class LinkResult(BaseModel):
    url: str
    verdict: Verdict = Field("not_checked", description="Decided by a label, a fact-check or a satire site")
    headline: str = display.VERDICT_NAMES["not_checked"]
    summary: str = ""
    source: Source | None = None
    fact_checks: list[FactCheck] = []
    error: str | None = None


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


class SetupStatus(BaseModel):
    version: str
    steps: list[SetupStep]
    upgrade: str | None = Field(None, description="What to do, when the calling extension is out of date")


def describe(error: ValidationError) -> str:
    """The first few faults as one line that names each field, without echoing the input."""
    faults = error.errors(include_url=False, include_input=False)[:3]
    return "; ".join(
        ": ".join(filter(None, [".".join(map(str, f["loc"])), in_plain_words(f["msg"])])) for f in faults
    )
