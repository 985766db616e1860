"""A record that needs no labels: the ratings of the other sites that an account has linked to."""

from collections import Counter
from collections.abc import Collection, Iterable
from math import fsum, sqrt
from typing import NamedTuple

from ml.accounts.credibility import Share
from ml.sites.lists import LIN_HIGH as WELL_RATED

LATEST = 100  # shares that are read of each account: a busy one stays quick, and any can outlive its past
_MOST_REPEATS = 4


class RatedLink(NamedTuple):
    story: str
    site: str | None
    score: float
    grade: str | None


class LinkRecord(NamedTuple):
    bad: float = 0  # how far its sites fall short of being well rated, summed
    good: float = 0  # how far its sites pass that mark, summed
    rated_links: int = 0
    poor_links: int = 0  # to sites that are not well rated
    low_rated_links: int = 0


def rated_link(share: Share, with_labelled: bool) -> RatedLink | None:
    """A label outranks a rating, so a real story on a poor site counts for nothing, as does a false one on
    a good site. A retrained model weighs all labelled stories itself, so beside one none is counted.
    """
    if share.score is None or share.picked:
        return None
    if share.label and not (
        with_labelled and share.label == ("fake" if share.score < WELL_RATED else "real")
    ):
        return None
    return RatedLink(share.story, share.site, share.score, share.grade)


def link_record(
    links: Iterable[RatedLink], own_site: str | None, own_stories: Collection[str | None]
) -> LinkRecord:
    """Leaves out the story being judged and its site, which has a signal of its own."""
    sites = Counter([link[1:] for link in links if link[1] != own_site and link[0] not in own_stories])
    gaps = [(WELL_RATED - score, count) for (_, score, _), count in sites.items()]
    # Going back to a poor site is a habit. A hundred links to one good site are often just its feed.
    return LinkRecord(
        bad=fsum(gap * sqrt(min(count, _MOST_REPEATS)) for gap, count in gaps if gap > 0),
        good=fsum(-gap for gap, _ in gaps if gap < 0),
        rated_links=sites.total(),
        poor_links=sum(count for (*_, grade), count in sites.items() if grade != "high"),
        low_rated_links=sum(count for (*_, grade), count in sites.items() if grade == "low"),
    )
