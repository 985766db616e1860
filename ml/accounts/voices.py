"""Accounts that keep posting the same links within seconds of each other. They count as one voice."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import combinations, islice

from ml.accounts.credibility import Share

SECONDS_APART = 10
MIN_STORIES = 3
MIN_PART = 0.25  # of the stories that both have shared, as busy accounts also meet by chance
_MOST_ACCOUNTS = 100  # the work grows with the square


def acting_together(shares: Mapping[str, Iterable[Share]]) -> list[list[str]]:
    """The groups of two or more among these accounts, each in the order given."""
    accounts = list(islice(shares, _MOST_ACCOUNTS))
    times: dict[str, dict[str, float]] = {account: {} for account in accounts}
    for account, own in times.items():
        for share in shares[account]:
            if share.posted_at is not None:
                own[share.story] = min(share.posted_at, own.get(share.story, share.posted_at))

    group = {account: account for account in accounts}
    for one, other in combinations((a for a in accounts if len(times[a]) >= MIN_STORIES), 2):
        if group[one] != group[other] and _in_step(times[one], times[other]):
            group = {a: group[one] if name == group[other] else name for a, name in group.items()}
    members = defaultdict(list)
    for account, name in group.items():
        members[name].append(account)
    return [together for together in members.values() if len(together) > 1]


def _in_step(one: Mapping[str, float], other: Mapping[str, float]) -> bool:
    both = one.keys() & other.keys()
    close = sum(abs(one[story] - other[story]) <= SECONDS_APART for story in both)
    return close >= max(MIN_STORIES, MIN_PART * len(both))
