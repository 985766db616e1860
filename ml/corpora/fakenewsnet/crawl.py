"""The files that FakeNewsNet's crawler writes for one article: its content, tweets and retweets."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime
from html import unescape
from pathlib import Path
from typing import Annotated, TypeVar

from pydantic import AliasChoices, BaseModel, BeforeValidator, Field

from ml.corpora.folder import CorpusEngagement
from ml.schema.inputs import AccountInput, Body, Count, Identifier, Input, Text
from ml.schema.values import Kind

Shape = TypeVar("Shape", bound=BaseModel)
CONTENT_FILE = "news content.json"
TwitterTime = Annotated[datetime, BeforeValidator(lambda text: parsedate_to_datetime(str(text)))]


class Content(Input):
    url: Text | None = None
    title: Text | None = None
    text: Text | None = None
    publish_date: Annotated[float, Field(gt=-6e10, lt=2e11)] | None = None

    @property
    def published(self) -> str | None:
        if self.publish_date is None:
            return None
        # Dates before 1970 occur, and `fromtimestamp` refuses them on Windows.
        return (datetime(1970, 1, 1, tzinfo=UTC) + timedelta(seconds=self.publish_date)).isoformat()


class Identified(Input):
    """Tools that read JSON numbers as floats round `id`, so `id_str` is preferred."""

    id: Identifier = Field(validation_alias=AliasChoices("id_str", "id"))


class User(Identified):
    screen_name: Identifier | None = None
    followers_count: Count | None = None
    friends_count: Count | None = None
    statuses_count: Count | None = None
    verified: bool | None = None
    location: str | None = None
    created_at: TwitterTime | None = None

    def account(self) -> AccountInput:
        return AccountInput(
            id=self.id,
            handle=self.screen_name,
            followers=self.followers_count,
            following=self.friends_count,
            posts=self.statuses_count,
            verified=self.verified,
            has_location=bool(self.location) if "location" in self.model_fields_set else None,
            created_at=self.created_at,
        )


class Tweet(Identified):
    user: User
    created_at: TwitterTime | None = None
    text: Body = Field("", validation_alias=AliasChoices("full_text", "text"))
    in_reply_to_status_id: Identifier | None = None
    retweeted_status: Identified | None = None

    def engagement(self, article_id: str, repost_of: str | None) -> CorpusEngagement:
        repost_of = self.retweeted_status.id if self.retweeted_status else repost_of
        kind: Kind = "repost" if repost_of else "reply" if self.in_reply_to_status_id else "post"
        return CorpusEngagement(
            article_id=article_id,
            id=self.id,
            account_id=self.user.id,
            kind=kind,
            text=unescape(self.text) or None,
            created_at=self.created_at,
            parent_id=repost_of or self.in_reply_to_status_id,
        )


class Retweets(BaseModel):
    retweets: list[Tweet]


class Crawl:
    """A crawl takes weeks and is often killed, so a broken file is noted and passed over."""

    def __init__(self) -> None:
        self.broken: set[Path] = set()

    def read(self, path: Path, shape: type[Shape]) -> Shape | None:
        try:
            return shape.model_validate_json(path.read_bytes())
        except FileNotFoundError:
            return None
        except (OSError, ValueError):
            self.broken.add(path)
            return None

    def tweets(self, folder: Path) -> Iterator[tuple[Tweet, str | None]]:
        """Each tweet, with the id of the one that it retweets where its file says so."""
        for path in sorted(folder.glob("tweets/*.json")):
            if tweet := self.read(path, Tweet):
                yield tweet, None
        for path in sorted(folder.glob("retweets/*.json")):
            if found := self.read(path, Retweets):
                yield from ((tweet, path.stem) for tweet in found.retweets)
