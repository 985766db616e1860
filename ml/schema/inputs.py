"""What goes into a check, and its limits."""

from datetime import datetime
from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from ml.schema.values import Kind, Origin, Platform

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
    origin: Origin | None = Field(None, description="What the words were read from, if not from a page")
    notes: Annotated[list[Title], Field(max_length=20)] | None = Field(
        None, description="What was and was not read, such as how many pages; they are echoed"
    )
    engagements: (
        Annotated[list[EngagementInput], Field(max_length=MAX_ENGAGEMENTS, fail_fast=True)] | None
    ) = None
    accounts: Annotated[list[AccountInput], Field(max_length=MAX_ENGAGEMENTS, fail_fast=True)] | None = None
