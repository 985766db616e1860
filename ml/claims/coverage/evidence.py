"""What the search of recent news found for one text."""

from collections.abc import Mapping, Sequence
from datetime import date
from types import MappingProxyType
from typing import NamedTuple

from ml.claims.evidence import ClaimMatch
from ml.claims.factchecks.dates import possible_days
from ml.schema.results import NewsReport


class Searched(NamedTuple):
    outlets: int
    since: date


class Coverage(NamedTuple):
    """Every list of reports holds one for each independent outlet."""

    reports: Sequence[NewsReport] = ()  # those to show, disputes first
    confirming: Mapping[str, Sequence[NewsReport]] = MappingProxyType({})  # by the passage searched
    suggesting: Mapping[str, Sequence[NewsReport]] = MappingProxyType({})  # those, and any that probably do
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

    def since_check(self, match: ClaimMatch, only_confirming: bool = False) -> list[NewsReport]:
        """The reports of the passage that a check is about, published after that check."""
        by_passage = self.confirming if only_confirming else self.suggesting
        reports = by_passage.get(match.passage, ())
        if self.is_whole_text:
            reports = max(
                reports,
                min((by_passage.get(claim, ()) for claim in self.claims), key=len, default=()),
                key=len,
            )
        checked = possible_days(match.check.date)
        return [r for r in reports if checked and r.published and r.published.date() > checked[-1]]
