"""Everything that the detector may know about an article, in training and in serving alike."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from math import inf
from typing import Literal, NamedTuple

from ml.credibility import Tally
from ml.link_records import LinkRecord
from ml.page_facts import PageFacts
from ml.records import AccountInput, EngagementInput, FactCheck, Kind, Label, Source


class Profile(NamedTuple):
    followers: int | None = None
    following: int | None = None
    posts: int | None = None
    verified: bool | None = None
    has_location: bool | None = None


class Engagement(NamedTuple):
    account: str
    kind: Kind = "post"
    created_at: float | None = None  # seconds since 1970
    text: str = ""
    profile: Profile | None = None


@dataclass(frozen=True, slots=True)
class Story:
    """An article with all its engagements: what models are trained and measured on."""

    id: str
    story: str  # articles that share it stay on one side of a split
    title: str = ""
    text: str = ""
    label: Label | None = None
    url: str | None = None
    site: str | None = None
    published: str | None = None
    corpus: str = ""
    label_basis: str | None = None
    engagements: Sequence[Engagement] = ()


class Original(NamedTuple):
    """The story that people ruled on, of which a text is a copy."""

    label: Label
    url: str | None
    title: str | None
    changed: bool = False  # this text says something that the original does not
    binding: bool = True  # False where the ruling is shown but may not pass on
    check: FactCheck | None = None  # the deciding fact-check, where no analyst ruled


@dataclass(slots=True)
class Evidence:
    """One article at checking time. Every count in it leaves out the article's own story."""

    title: str = ""
    text: str = ""
    unreadable: str | None = None  # why the text says nothing: junk, another language, too short
    window: Sequence[Engagement] = ()
    tallies: Mapping[str, Tally] = field(default_factory=dict)
    learned: Mapping[str, bytes] = field(default_factory=dict)  # by account, from the active model's training
    source: Source | None = None
    page_facts: PageFacts = field(default_factory=PageFacts)
    fact_checks: Sequence[FactCheck] = ()
    label: Label | None = None  # set or accepted by an analyst
    links: Mapping[str, LinkRecord] = field(default_factory=dict)  # by account; without the story's site
    together: Sequence[Sequence[str]] = ()  # the groups of sharers that act as one
    original: Original | None = None
    # Set only for a short message with no page behind it.
    claim_search: Literal["none_imported", "searched"] | None = None

    def acts_with(self, account: str) -> list[str]:
        return [other for group in self.together if account in group for other in group if other != account]


def account_key(platform: str, account_id: str) -> str:
    return f"{platform}:{account_id}"


def timestamp(moment: datetime | None) -> float | None:
    """A time without a zone is UTC, so that results do not depend on the machine."""
    if moment is None:
        return None
    return (moment if moment.tzinfo else moment.replace(tzinfo=UTC)).timestamp()


def profiles_by_key(accounts: Iterable[AccountInput]) -> dict[str, Profile]:
    profiles = {
        account_key(a.platform, a.id): Profile(a.followers, a.following, a.posts, a.verified, a.has_location)
        for a in accounts
    }
    return {key: profile for key, profile in profiles.items() if profile != Profile()}


def to_engagement(row: EngagementInput, profiles: Mapping[str, Profile]) -> Engagement:
    account = account_key(row.platform, row.account_id)
    return Engagement(account, row.kind, timestamp(row.created_at), row.text or "", profiles.get(account))


def _time_order(engagement: Engagement) -> tuple[float, str, str, str]:
    # Ties break on content, so that the order of the input never matters.
    moment = inf if engagement.created_at is None else engagement.created_at
    return moment, engagement.account, engagement.kind, engagement.text


def first_posts(engagements: Iterable[Engagement], posts: int) -> list[Engagement]:
    """The earliest posts in time order; the earliest replies fill any places left."""
    ordered = sorted((e for e in engagements if e.kind in ("post", "reply")), key=_time_order)
    chosen = [e for e in ordered if e.kind == "post"][:posts]
    chosen += [e for e in ordered if e.kind == "reply" and e.created_at is not None][: posts - len(chosen)]
    return sorted(chosen, key=_time_order)


def early_window(engagements: Sequence[Engagement], posts: int) -> list[Engagement]:
    """The first posts, with the timed reposts, likes and replies that came before the last of them."""
    chosen = first_posts(engagements, posts)
    end = max((e.created_at for e in chosen if e.created_at is not None), default=-inf)
    taken = set(chosen)
    inside = [
        e
        for e in engagements
        if e.kind != "post" and e.created_at is not None and e.created_at < end and e not in taken
    ]
    return sorted(chosen + inside, key=_time_order)
