"""What goes into a check and what comes out, as every client sees it."""

from datetime import datetime
from typing import Literal

from pydantic import BaseModel, Field, computed_field

from ml.schema import display
from ml.schema.values import Badge, Grade, Ground, Kind, Origin, Ruling, Stake, Tone, Verdict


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
    explanation: str | None = Field(None, description="The fact-checker's reason, where it is known")
    publisher: str | None = None
    url: str | None = None
    date: str | None = None
    language: str | None = Field(None, description="The ISO 639 code of the check's own language")
    match: Literal["decides", "repeats_claim", "same_subject", "claim_on_page", "related"] = "related"

    @computed_field  # type: ignore[prop-decorator]
    @property
    def match_name(self) -> str:
        return display.MATCH_NAMES[self.match]


class NewsReport(BaseModel):
    url: str
    site: str
    title: str
    published: datetime | None = None
    stance: Literal["confirms", "disputes", "mentions"]

    @computed_field  # type: ignore[prop-decorator]
    @property
    def stance_name(self) -> str:
        return display.STANCE_NAMES[self.stance]


class ReadySearch(BaseModel):
    claim: str
    service: str = Field(description="Its name as people see it")
    url: str = Field(description="Reveals the claim to that service, so it is opened only on a click")


class Result(BaseModel):
    id: str | int | None = None
    url: str | None = None
    title: str | None = None
    verdict: Verdict = "not_checked"
    headline: str = Field(display.VERDICT_NAMES["not_checked"], description="The verdict as people see it")
    tone: Tone = Field("neutral", description="The one colour that every client shows")
    ground: Ground | None = Field(None, description="The strongest kind of evidence for the verdict")
    grounds: list[Ground] = Field([], description="Each independent kind of evidence that a flag stands on")
    strength: str = Field("", description="How strong the signs are; shown instead of `probability`")
    probability: float | None = Field(None, description="Of being false; null when not checked")
    reason: str | None = Field(None, description="Why it was not checked")
    reason_code: str | None = Field(None, description="Why the wording was not judged, as a fixed code")
    notes: list[str] = Field([], description="What was and was not read or searched, in words")
    language: str | None = Field(None, description="An ISO 639 code")
    origin: Origin | None = Field(None, description="What the words were read from, if not from a page")
    signals: list[Signal] = Field([], description="Weightiest first")
    sentences: list[Sentence] = []
    claims: list[str] = Field([], description="Up to three of its sentences that are worth checking")
    sharers: list[Sharer] = []
    source: Source | None = None
    fact_checks: list[FactCheck] = []
    coverage: list[NewsReport] = Field([], description="Up to five reports by well-rated outlets")
    searches: list[ReadySearch] = Field([], description="Offered when there is no evidence at all")
    stake: Stake | None = Field(None, description="What an unverified claim that no outlet reports bears on")
    part: str | None = Field(None, description="Which part of a pasted message this result is about")
    group: str | None = Field(None, description="The same for rows of one story; filled only on request")
    model: str | None = None
    text: str | None = Field(None, description="The text that was read; filled only on request")
    error: str | None = None

    @computed_field  # type: ignore[prop-decorator]
    @property
    def advice(self) -> str:
        return display.advice(self.verdict, self.ground)


class LinkResult(BaseModel):
    url: str
    verdict: Verdict = Field("not_checked", description="Decided by a label, a fact-check or a satire site")
    headline: str = display.VERDICT_NAMES["not_checked"]
    tone: Tone = "neutral"
    summary: str = ""
    source: Source | None = None
    fact_checks: list[FactCheck] = []
    error: str | None = None
