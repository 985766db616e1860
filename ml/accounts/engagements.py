"""Posts, reposts, likes and replies, and which of them are a story's first."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, datetime
from math import inf
from typing import NamedTuple

from ml.schema.inputs import AccountInput, EngagementInput
from ml.schema.values import Kind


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
