"""Where no person has ruled: the sharers' records, the site and the wording, weighed together.

A flag needs a ground, a total past the flag threshold, and nothing that vouches for the story.
"""

from collections.abc import Sequence
from math import inf

from ml.accounts.first_sharers import MIN_VOICES, Records
from ml.schema import display
from ml.schema.values import Ground, Verdict
from ml.sites.ratings import site_score
from ml.verdict.evidence import Evidence
from ml.verdict.rules.base import Decision, Doubt, TermsByKind
from ml.verdict.signals.base import ScoredArticle
from ml.verdict.signals.coverage import sites_of
from ml.verdict.signals.sharers import link_records, links_term, stories_term, story_records

# What a flag takes when it rests on this server's labels: 80% with poor sharers, and 95% on wording alone.
CONFIDENT, CONFIDENT_WORDING = 1.4, 3.0
_LEANS_REAL = -1.0
_NOTABLE, _STRONG = 0.5, 2.0  # sizes of the sharers' term
# The records that make a story green. Those who spread false gossip link to a few well-rated sites too.
_GOOD_STORIES, _GOOD_LINKS = 1.5, 3.0
_TOP_RATED = 0.78  # on Lin's scale
_VOICES_FOR_AN_UNREAD_PAGE = 5
_LONG_TEXT_WORDS = 100  # a shorter text often fails to be cleared only for being short


def decide(article: ScoredArticle, terms: TermsByKind, doubts: Sequence[Doubt]) -> Decision:
    signs = _Signs(article, terms)
    if not (doubts or signs.has_evidence()):
        return Decision("not_checked", "wording", headline=_what_search_found(article.evidence))
    if signs.reads_as_satire():
        # A short message with a doubt on it has too few words to be called a joke.
        decision = Decision("unclear" if doubts and not signs.is_long else "satire", "wording")
    elif (grounds := signs.grounds_for_a_flag()) and not signs.is_vouched_for():
        headline = signs.sharers_headline() if grounds[0] == "sharers" else None
        return Decision("likely_false", grounds[0], headline=headline, other_grounds=tuple(grounds[1:]))
    elif not doubts and signs.is_cleared():
        decision = Decision("no_warning", signs.ground_for_clearing())
    else:
        headline = next((doubt.headline for doubt in doubts if doubt.headline), None)
        decision = Decision("unclear", "wording", headline=headline)
    return decision._replace(sharers_discount=signs.excess_of_links(decision.verdict))


class _Signs:
    def __init__(self, article: ScoredArticle, terms: TermsByKind) -> None:
        evidence, self.limits = article.evidence, article.limits
        self._evidence = evidence
        self.low_site, self.good_site = evidence.is_low_rated, evidence.is_well_rated

        self.is_read = article.score is not None
        self.is_foreign_article = evidence.is_foreign_article
        # Lists overrate little-known foreign sites, so with no wording to back it only a top rating clears.
        self.is_cleared_by_site = self.is_foreign_article and (site_score(evidence.source) or 0) >= _TOP_RATED
        self.is_long = (
            self.is_read and len(evidence.text.split(maxsplit=_LONG_TEXT_WORDS)) >= _LONG_TEXT_WORDS
        )
        self.is_satirical = bool(article.score and article.score.satire)
        self.text = article.score.log_odds if article.score else 0.0
        self.text_is_clean = self.is_read and self.text < self.limits.clear
        self.wording = terms.get("wording", 0.0)  # the text model's, with the retrained model's correction

        self.by_stories, self.by_links = story_records(evidence), link_records(evidence)
        self.links, self.spread = links_term(article), terms.get("spread", 0.0)
        self.accounts = terms.get("sharers", 0.0) + self.spread
        self.shared_false_stories = (
            _are_enough_to_flag(self.by_stories) and stories_term(evidence) >= _NOTABLE
        )
        self.shared_poor_links = (
            self.by_links.poor_voices >= _voices_needed(article) and self.links >= _NOTABLE
        )
        self.poor_records = self.shared_false_stories or self.shared_poor_links

        self.total = sum(terms.values())

    def has_evidence(self) -> bool:
        is_rated_article = self.is_cleared_by_site or (self.is_foreign_article and self.low_site)
        has_links = self.by_links.poor_voices >= MIN_VOICES or self.by_links.good >= _NOTABLE
        has_records = self.by_stories.poor or self.by_stories.good or has_links
        return bool(self.is_read or self.wording or is_rated_article or has_records)

    def reads_as_satire(self) -> bool:
        return self.is_satirical and not (self.low_site or self.good_site or self.poor_records)

    def grounds_for_a_flag(self) -> list[Ground]:
        """In the order of evidence. Empty unless one of them is enough for a flag."""
        flag, confident = self.limits.flag, max(self.limits.flag, CONFIDENT)
        # Timing, profiles and being new accuse nobody: without poor records, accounts can only vouch.
        total = self.total if self.poor_records else self.total - max(self.accounts, 0)
        # Links cannot lift what the text clears, even beside other evidence.
        is_confident = total - (self.text_is_clean and self.poor_records) * max(self.links, 0) > confident
        by_sharers = (self.shared_false_stories and is_confident) or (
            self.shared_poor_links and not (self.text_is_clean or self.good_site)
        )
        by_site = self.low_site and self.is_long and self.wording >= self.limits.clear
        by_wording = (self.is_read and self.text > flag) or (
            self.is_long and is_confident and self.wording > max(flag, CONFIDENT_WORDING)
        )
        if total <= flag or not (by_sharers or by_site or by_wording):
            return []
        present: dict[Ground, bool] = {
            "sharers": self.poor_records,
            "site": self.low_site,
            "wording": by_wording,
        }
        return [ground for ground, is_present in present.items() if is_present]

    def is_vouched_for(self) -> bool:
        outweighs_site = self.shared_false_stories and self.accounts - self.links > _STRONG
        return self.accounts < -_STRONG or (self.good_site and not outweighs_site)

    def is_cleared(self) -> bool:
        # Links cannot clear a text that nobody has read, and too few poor ones take no clearance away.
        uncounted = (not self.is_read and self.links < 0) or (self.links > 0 and not self.shared_poor_links)
        total, accounts = (term - uncounted * self.links for term in (self.total, self.accounts))
        if self.low_site or accounts > _STRONG or self.wording > max(self.limits.flag, CONFIDENT):
            return False
        if self.is_cleared_by_site:
            return not self.poor_records
        # Fitted wording and timing take a clearance away only if the story then no longer leans real.
        unfitted = total - (self.wording - self.text) - self.spread
        return total < self.limits.clear or (unfitted < self.limits.clear and total < _LEANS_REAL)

    def ground_for_clearing(self) -> Ground:
        sides = ((self.by_stories, _GOOD_STORIES), (self.by_links, _GOOD_LINKS))
        are_good = any(
            records.good_voices >= MIN_VOICES and records.good >= least for records, least in sides
        )
        if are_good and self.accounts <= -_NOTABLE:
            return "sharers"
        return "site" if self.good_site else "wording"

    def sharers_headline(self) -> str:
        records = self.by_stories if self.shared_false_stories else self.by_links
        return display.sharers_headline(
            records.poor_voices,
            records.voices,
            self._evidence.first_posts_known,
            bool(self._evidence.together),
        )

    def excess_of_links(self, verdict: Verdict) -> float:
        """Links that do not change the verdict may not carry the probability past its threshold either."""
        threshold = self.limits.clear if verdict == "no_warning" else self.limits.flag
        room = threshold - (self.total - self.links)
        if self.links <= 0 or room <= 0:
            return max(self.links, 0)
        # A smooth minimum of the two, so that worse records still rank higher.
        return self.links - self.links * room / float((self.links**4 + room**4) ** 0.25)


def _what_search_found(evidence: Evidence) -> str | None:
    """For a text with words but no verdict, "Not checked" would read as a failure."""
    if evidence.unreadable is None or evidence.unreadable.kind != "unjudged":
        return None
    if confirming := [report for report in evidence.coverage.reports if report.stance == "confirms"]:
        return f"Not verified, but see what {sites_of(confirming)} reported"
    has_checks = any(check.match != "related" for check in evidence.fact_checks)
    return display.NOTHING_FOUND if evidence.claims.searched_by and not has_checks else None


def _voices_needed(article: ScoredArticle) -> float:
    """A link with no words may be a picture or a shop, which its sharers' other links cannot make false."""
    evidence = article.evidence
    if article.score or evidence.is_foreign_article:
        return MIN_VOICES
    if not evidence.text or (evidence.unreadable and evidence.unreadable.kind == "not_article"):
        return inf
    return MIN_VOICES if evidence.is_low_rated else _VOICES_FOR_AN_UNREAD_PAGE


def _are_enough_to_flag(records: Records) -> bool:
    """People have ruled on these stories, so two voices will do while they are half of the sharers."""
    return records.poor_voices >= MIN_VOICES or (records.poor_voices == 2 and records.voices <= 4)
