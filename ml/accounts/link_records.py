"""A record that needs no labels: the ratings of the other sites that an account has linked to."""

from collections import Counter
from collections.abc import Collection, Iterable
from math import fsum, sqrt
from typing import NamedTuple

from ml.accounts.credibility import Share
from ml.sites.lists import LIN_HIGH as WELL_RATED

LATEST = 100  # shares that are read of each account: a busy one stays quick, and any can outlive its past
_MOST_REPEATS = 4


class LinkRecord(NamedTuple):
    bad: float = 0  # how far its sites fall short of being well rated, summed
    good: float = 0  # how far its sites pass that mark, summed
    rated_links: int = 0
    poor_links: int = 0  # to sites that are not well rated
    low_rated_links: int = 0


def link_record(
    shares: Iterable[Share], own_site: str | None, own_stories: Collection[str | None], with_labelled: bool
) -> LinkRecord:
    """Leaves out the story being judged and its site, which has a signal of its own.

    A label outranks a rating, so a real story on a poor site counts for nothing, as does a false one on
    a good site. A retrained model weighs all labelled stories itself, so beside one none is counted.
    """
    links = {
        (share.story, share.site, share.score, share.grade)
        for share in shares
        if share.score is not None
        and share.site != own_site
        and share.story not in own_stories
        and not share.picked
        and (
            not share.label
            or (with_labelled and share.label == ("fake" if share.score < WELL_RATED else "real"))
        )
    }
    sites = Counter((site, WELL_RATED - score) for _, site, score, _ in links)
    # Going back to a poor site is a habit. A hundred links to one good site are often just its feed.
    return LinkRecord(
        bad=fsum(gap * sqrt(min(count, _MOST_REPEATS)) for (_, gap), count in sites.items() if gap > 0),
        good=fsum(-gap for _, gap in sites if gap < 0),
        rated_links=len(links),
        poor_links=sum(grade != "high" for *_, grade in links),
        low_rated_links=sum(grade == "low" for *_, grade in links),
    )
