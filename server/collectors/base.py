"""The interface that every platform implements."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from math import inf
from pathlib import Path
from time import time
from typing import Annotated, Any, ClassVar, NamedTuple, Protocol, TypeVar

from pydantic import AfterValidator, AwareDatetime, BaseModel

from ml.schema.inputs import AccountInput, Body, Identifier
from ml.schema.values import Kind, Platform
from server.collectors.faults import MALFORMED, PlatformError
from server.collectors.settings import CollectorSettings
from server.collectors.spellings import StoryLink

Json = dict[str, Any]
T = TypeVar("T")

CUT_SHORT = "The search was cut short, so earlier posts may exist."
FIRST_POST_EVER = 1_142_899_200  # 21 March 2006


def _plausible(moment: datetime) -> datetime:
    """Authors and servers choose their own dates, and the earliest post carries weight."""
    if not FIRST_POST_EVER < moment.timestamp() < time() + 86_400:
        raise ValueError("is not a time at which it can have been posted")
    return moment


class PlatformPost(BaseModel):
    """A post, reply, repost or like."""

    id: Identifier
    author: AccountInput
    locator: Identifier  # how to ask the platform for it again; a repost or a like names its post
    kind: Kind = "post"
    created_at: Annotated[AwareDatetime, AfterValidator(_plausible)] | None = None
    text: Body = ""
    links: list[str] = []
    parent_id: Identifier | None = None
    thread_id: Identifier | None = None  # where replies are asked for by thread
    reactions: list[Kind] = []  # the kinds that the platform's counts say are worth asking for

    @property
    def moment(self) -> float:
        return self.created_at.timestamp() if self.created_at else inf

    def reaction(self, kind: Kind, author: AccountInput, created_at: object = None) -> "PlatformPost":
        """A repost or a like of this post. Platforms list them without ids, so one is made."""
        return PlatformPost.model_validate(
            {
                "id": f"{kind}:{author.id}:{self.id}",
                "author": author,
                "locator": self.locator,
                "kind": kind,
                "created_at": created_at,
                "parent_id": self.id,
            }
        )

    def reposted(self, author: AccountInput, created_at: object) -> "PlatformPost":
        """A repost as it stands in an account's feed, where it passes on this post's words and links."""
        repost = self.reaction("repost", author, created_at)
        return repost.model_copy(update={"text": self.text, "links": self.links})

    def answering(self, parent: "PlatformPost") -> "PlatformPost":
        return self.model_copy(update={"kind": "reply", "parent_id": self.parent_id or parent.id})


class Findings(NamedTuple):
    posts: list[PlatformPost]
    complete_before: float = -inf  # every post older than this has now been handed over


class Budget(Protocol):
    """Today's spending, in thousandths of a dollar."""

    def reserve(self, amount: int) -> None:
        """Raises CapReached when the amount does not fit."""

    def refund(self, amount: int) -> None: ...


@dataclass(frozen=True)
class Context:
    settings: CollectorSettings
    home: Path
    budget: Budget
    allow_loopback: bool = False


class Collector(ABC):
    """One platform. Its methods raise only PlatformError for what the platform does.

    A method that takes `place` records in it, as JSON, how far it has come. Given the same `place`
    after a pause, it goes on from there.
    """

    name: ClassVar[Platform]
    title: ClassVar[str]
    questions: ClassVar[dict[str, str]]  # the settings that connect it, and how to ask for each
    terms: ClassVar[str]  # what to know before connecting it
    cost_per_link: ClassVar[float] = 0
    cost_per_account: ClassVar[float] = 0
    reactions_per_link: ClassVar[int] = 3_000
    posts_per_lookup: ClassVar[int]

    def __init__(self, context: Context) -> None:
        self.context = context
        self.settings = context.settings

    @abstractmethod
    def needs(self) -> str | None:
        """What must be set up before it can search for a link, or None."""

    def needs_for_accounts(self) -> str | None:
        return None

    def is_connected(self) -> bool:
        """Whether the operator has set it up, and so chosen to have it asked."""
        return self.needs() is None

    @abstractmethod
    def learns(self) -> str:
        """Who learns a link that is searched for, as a sentence."""

    @abstractmethod
    def search(self, link: StoryLink, place: Json) -> Iterator[Findings]:
        """Posts that may carry the link, working toward the earliest. Caveats go in `place["note"]`."""

    def opted_out(self, account_ids: Collection[str]) -> set[str]:
        """Those that have asked to be left out, where their posts do not show it."""
        return set()

    def profiles(self, account_ids: Sequence[str]) -> list[AccountInput]:
        """Full profiles, where posts come without them."""
        return []

    @abstractmethod
    def reactions(self, post: PlatformPost, kind: Kind) -> list[PlatformPost]:
        """One page of a post's reposts, replies or likes."""

    @abstractmethod
    def account(self, name: str) -> tuple[AccountInput, str]:
        """The profile for an id or an "@handle", and the locator of its feed."""

    @abstractmethod
    def feed(self, account: AccountInput, locator: str, place: Json) -> Iterator[list[PlatformPost]]:
        """The account's recent public posts and reposts."""

    @abstractmethod
    def lookup(self, locators: Sequence[str]) -> dict[str, PlatformPost | None]:
        """Posts as they are now; None for one that is deleted or hidden. One in doubt is left out."""

    @abstractmethod
    def probe(self) -> None:
        """Make a small request that names none of our links, and read the reply with nothing forgiven."""

    def no_such_account(self) -> PlatformError:
        return PlatformError(f"{self.title} shows no such account; it may be deleted or suspended.", 404)

    def close(self) -> None:  # noqa: B027
        """Release connections."""


def parse_each(parse: Callable[[Any], T | None], items: Iterable[Any] | None) -> list[T]:
    """One malformed item must not cost the rest of its page."""
    parsed = []
    for item in items or ():
        with suppress(*MALFORMED):
            if (value := parse(item)) is not None:
                parsed.append(value)
    return parsed


def kinds_present(reposts: object, replies: object, likes: object = 0) -> list[Kind]:
    counts: dict[Kind, object] = {"repost": reposts, "reply": replies, "like": likes}
    return [kind for kind, count in counts.items() if count]
