"""Everything that the detector may know about an article, in training and in serving alike."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ml.accounts.credibility import Tally
from ml.accounts.engagements import Engagement
from ml.accounts.link_records import LinkRecord
from ml.claims.coverage.evidence import Coverage
from ml.claims.evidence import ClaimEvidence
from ml.schema.reasons import OTHER_LANGUAGE, Reason
from ml.schema.results import FactCheck, Source
from ml.schema.values import Label, Origin
from ml.sites.page_facts import PageFacts

_ARTICLE_CHARS = 400
_NO_CLAIMS, _NO_COVERAGE = ClaimEvidence(), Coverage()


class Original(NamedTuple):
    """The story that people ruled on, of which a text is a copy."""

    label: Label
    url: str | None
    title: str | None
    check: FactCheck | None = None  # the deciding fact-check, where no analyst ruled
    is_identical: bool = False
    difference: str | None = None  # in words; None for the same story, whole or trimmed
    is_older: bool = False  # this text's page is older than that story
    by_fact_checker: bool = False  # this text's page is a fact-checker's
    is_contested: bool = False  # a story that is just as alike has another label


@dataclass(slots=True)
class Evidence:
    """One article at checking time. Every count in it leaves out the article's own story."""

    title: str = ""
    text: str = ""
    unreadable: Reason | None = None  # why the wording is not judged
    language: str | None = None
    origin: Origin | None = None
    window: Sequence[Engagement] = ()
    first_posts_known: bool = True  # False when a stream had a gap, and earlier posts may have been missed
    tallies: Mapping[str, Tally] = field(default_factory=dict)
    learned: Mapping[str, bytes] = field(default_factory=dict)  # by account, from the active model's training
    source: Source | None = None
    page_facts: PageFacts = field(default_factory=PageFacts)
    fact_checks: Sequence[FactCheck] = ()
    label: Label | None = None  # set or accepted by an analyst
    links: Mapping[str, LinkRecord] = field(default_factory=dict)  # by account; without the story's site
    together: Sequence[Sequence[str]] = ()  # the groups of sharers that act as one
    original: Original | None = None
    claims: ClaimEvidence = _NO_CLAIMS
    coverage: Coverage = _NO_COVERAGE

    @property
    def is_well_rated(self) -> bool:
        return self.source is not None and self.source.grade == "high"

    @property
    def is_low_rated(self) -> bool:
        return self.source is not None and self.source.grade == "low"

    @property
    def is_foreign_article(self) -> bool:
        """The wording model reads English alone, but the page is news all the same."""
        return self.unreadable == OTHER_LANGUAGE and len(self.text) >= _ARTICLE_CHARS

    def first_check(self, match: str) -> FactCheck | None:
        return next((check for check in self.fact_checks if check.match == match), None)

    def acts_with(self, account: str) -> list[str]:
        return [other for group in self.together if account in group for other in group if other != account]
