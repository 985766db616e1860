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
    """Every list of reports holds one for each independent outlet."""

    reports: Sequence[NewsReport] = ()  # those to show, disputes first
    confirming: Mapping[str, Sequence[NewsReport]] = MappingProxyType({})  # by the passage searched
    claims: Sequence[str] = ()  # the text's main claims, which are among those passages
    is_whole_text: bool = False  # a message that says nothing besides them
    searched: Searched | None = None  # None unless the index is fresh

    @property
    def disputes(self) -> list[NewsReport]:
        return [report for report in self.reports if report.stance == "disputes"]

    @property
    def confirming_all(self) -> Sequence[NewsReport]:
        """Those of the main claim that the fewest outlets confirm."""
        return min((self.confirming.get(claim, ()) for claim in self.claims), key=len, default=())
