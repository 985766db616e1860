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
    hedging: Mapping[str, Sequence[NewsReport]] = MappingProxyType({})  # "Report: …", "X says that…"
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

    @property
    def is_still_rumour(self) -> bool:
        """Since a main claim was first confirmed, over half as many outlets have hedged it as confirm it."""
        for claim in self.claims:
            confirming = self.confirming.get(claim, ())
            first = min(map(_day, confirming), default=date.min)
            if sum(_day(report) >= first for report in self.hedging.get(claim, ())) > len(confirming) / 2:
                return True
        return False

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
        return [r for r in reports if checked and _day(r) > checked[-1]]


def _day(report: NewsReport) -> date:
    return report.published.date() if report.published else date.min
