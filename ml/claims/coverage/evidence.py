"""What the search of recent news found for one text."""

from collections.abc import Mapping, Sequence
from datetime import date
from types import MappingProxyType
from typing import NamedTuple

from ml.schema.results import NewsReport


class Searched(NamedTuple):
    outlets: int
    since: date


class Coverage(NamedTuple):
    """Every list in it holds one report for each independent outlet."""

    reports: Sequence[NewsReport] = ()  # those to show, disputes first
    # Of the least confirmed claim, for a message that says nothing beyond the claims that were searched.
    confirming_all: Sequence[NewsReport] = ()
    # By a fact-check's claim: the reports that confirm the passage which that check is about.
    confirming_checked: Mapping[str, Sequence[NewsReport]] = MappingProxyType({})
    searched: Searched | None = None  # None unless the index is fresh

    @property
    def disputes(self) -> list[NewsReport]:
        return [report for report in self.reports if report.stance == "disputes"]
