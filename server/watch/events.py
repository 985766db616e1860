"""What sources report, in one form for all of them. Accounts are named by their keys."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias


class LinkPost(NamedTuple):
    """A post with links, or a repost with the links and text of its original."""

    account: str
    post_id: str
    at: float | None
    links: Sequence[str]
    text: str = ""
    title: str = ""  # of the page that it links to, where known
    is_repost: bool = False
    handle: str | None = None
    is_polled: bool = False
    locator: str | None = None  # how to look a polled post up again
    found_by: str | None = None  # a source whose links are checked without waiting for them to spread
    story_key: str | None = None  # in a replay, where stories go by id and need no link

    @property
    def is_streamed(self) -> bool:
        return not self.is_polled and self.story_key is None


class Repost(NamedTuple):
    """A repost that only names its original, as in a stream."""

    account: str
    post_id: str
    at: float
    original_account: str
    original_id: str


class Arrival(NamedTuple):
    """A link that a feed or a server offers by itself."""

    url: str
    at: float
    found_by: str
    posts: int = 0  # as that server counts them
    published: float | None = None


class PostDeleted(NamedTuple):
    account: str
    post_id: str


class AccountGone(NamedTuple):
    account: str


class Renamed(NamedTuple):
    account: str
    handle: str


class Preference(NamedTuple):
    account: str
    name: Literal["hides_from_visitors", "opts_out"]
    value: bool


Event: TypeAlias = LinkPost | Repost | Arrival | PostDeleted | AccountGone | Renamed | Preference
