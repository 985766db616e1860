"""Accounts that keep posting the same links within seconds of each other. They count as one voice."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cache
from itertools import combinations, islice

from ml.accounts.history import ShareHistory

SECONDS_APART = 10
MIN_STORIES = 3
MIN_PART = 0.25  # of the stories that both have shared, as busy accounts also meet by chance
_MOST_ACCOUNTS = 100  # the work grows with the square


class Coordination:
    """Remembers each pair's answer, since the same busy accounts share many stories of a batch."""

    def __init__(self, histories: Mapping[str, ShareHistory]) -> None:
        times = {a: h.first_shared for a, h in histories.items() if len(h.first_shared) >= MIN_STORIES}
        self._busy = times.keys()
        self._post_together = cache(lambda one, other: _post_together(times[one], times[other]))

    def groups(self, accounts: Iterable[str]) -> list[list[str]]:
        """The groups of two or more among these accounts, each in the order given."""
        group = {account: account for account in islice(accounts, _MOST_ACCOUNTS) if account in self._busy}
        for one, other in combinations(list(group), 2):
            if group[one] != group[other] and self._post_together(min(one, other), max(one, other)):
                group = {a: group[one] if name == group[other] else name for a, name in group.items()}
        members = defaultdict(list)
        for account, name in group.items():
            members[name].append(account)
        return [together for together in members.values() if len(together) > 1]


def _post_together(one: Mapping[str, float], other: Mapping[str, float]) -> bool:
    both = one.keys() & other.keys()
    close = len([story for story in both if abs(one[story] - other[story]) <= SECONDS_APART])
    return close >= max(MIN_STORIES, MIN_PART * len(both))
