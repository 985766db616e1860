"""Where no person has ruled: the sharers' records, the site and the wording, weighed together."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ml.inputs.normalise import as_shown
from ml.schema.values import Ground, Verdict
from ml.verdict.rules.base import Decision, Doubt, Terms
from ml.verdict.signals.base import NOTICEABLE, Case
from ml.verdict.signals.sharers import links_are_bad, links_term, sharer_records, stories_are_bad

CONFIDENT = 1.4  # 80%: what a flag takes when it rests on this server's labels
LEANS_REAL = -1.0
STRONG = 2.0
ENOUGH_WORDS = 100


class Balance:
    """What the rules ask of one article. `terms` are summed by their signals' kind."""

    def __init__(self, case: Case, terms: Terms, doubted: bool = False) -> None:
        evidence, (clear, flag) = case.evidence, case.limits
        grade = evidence.source.grade if evidence.source else None
        self.low_site, self.good_site = grade == "low", grade == "high"
        self.doubted = doubted

        self.unreadable = case.score is None
        self.satirical = bool(case.score and case.score.satire)
        words = as_shown(evidence.text[:5_000]).split(maxsplit=ENOUGH_WORDS)
        self.long = not self.unreadable and len(words) >= ENOUGH_WORDS
        text, wording = case.score.log_odds if case.score else 0.0, terms.get("wording", 0.0)
        self.text_flagged = not self.unreadable and text > flag
        self.text_cleared = not self.unreadable and text < clear
        self.wording_cleared, self.wording_flagged = wording < clear, wording > max(flag, CONFIDENT)

        links, spread = links_term(case), terms.get("spread", 0.0)
        accounts = terms.get("sharers", 0.0) + spread
        self.bad_stories = stories_are_bad(evidence)
        # A link with no text may be a picture or a shop, which its sharers' other links cannot make false.
        self.bad_links = links_are_bad(case) and (
            not self.unreadable or (bool(evidence.text) and links > flag - clear)
        )
        self.bad_records = self.bad_stories or self.bad_links
        self.bad_sharers = accounts > STRONG
        outweighs_site = self.bad_stories and accounts - links > STRONG
        self.vouched_for = accounts < -STRONG or (self.good_site and not outweighs_site)
        has_stories = any(r.fake_stories or r.real_stories for r in sharer_records(evidence))
        self.other_evidence = has_stories or abs(links) > flag - clear or bool(wording) or doubted

        # Timing, profiles and being new accuse nobody: without bad records, accounts can only vouch.
        total = sum(terms.values())
        against = total if self.bad_records else total - max(accounts, 0)
        self.passes_flag = against > flag
        # Links cannot lift what the text clears, even beside other evidence.
        self.confident = against - self.text_cleared * self.bad_records * max(links, 0) > max(flag, CONFIDENT)
        # Nor can they clear a text that nobody has read.
        total -= self.unreadable * min(links, 0)
        # Fitted wording and timing take a clearance away only if the story then no longer leans real.
        unfitted = total - (wording - text) - spread
        self.below_clear = total < clear or (unfitted < clear and total < LEANS_REAL)


class Rule(NamedTuple):
    verdict: Verdict
    when: str  # as the manual prints it
    applies: Callable[[Balance], bool]


# The first rule that applies wins. A ruling by people comes before them all.
RULES = (
    Rule(
        "not_checked",
        "The text cannot be read, and there is no other evidence to speak of.",
        lambda b: b.unreadable and not b.other_evidence,
    ),
    Rule(
        "unclear",
        "A short message reads like satire, but has too few words to be called a joke.",
        lambda b: b.satirical and b.doubted and not (b.long or b.bad_records),
    ),
    Rule(
        "satire",
        "The text reads like satire, the site is rated neither low nor well, and the records are not bad.",
        lambda b: b.satirical and not (b.low_site or b.good_site or b.bad_records),
    ),
    Rule(
        "unclear",
        "The total is above `flag`, but good sharers or a well-rated site vouch for the story.",
        lambda b: b.passes_flag and b.vouched_for,
    ),
    Rule(
        "likely_false",
        "The total is above `flag`, and so is the text alone.",
        lambda b: b.passes_flag and b.text_flagged,
    ),
    Rule(
        "likely_false",
        "The total is above `flag`, the site is rated low, and the wording of a long text does not clear it.",
        lambda b: b.passes_flag and b.low_site and b.long and not b.wording_cleared,
    ),
    Rule(
        "likely_false",
        "The total is above `flag`, the sharers' links are bad, and neither text nor site clears the story.",
        lambda b: b.passes_flag and b.bad_links and not (b.text_cleared or b.good_site),
    ),
    Rule(
        "likely_false",
        "The total is above 80%, and the sharers' checked stories are bad.",
        lambda b: b.confident and b.bad_stories,
    ),
    Rule(
        "likely_false",
        "The total is above 80%, and so is the wording of a long text, by the retrained model.",
        lambda b: b.confident and b.long and b.wording_flagged,
    ),
    Rule(
        "unclear",
        "The site is rated low, the sharers weigh heavily, the wording is above 80%, or a signal doubts it.",
        lambda b: b.low_site or b.bad_sharers or b.wording_flagged or b.doubted,
    ),
    Rule("no_warning", "The total is below `clear`.", lambda b: b.below_clear),
    Rule("unclear", "Anything else.", lambda _: True),
)


def decide(case: Case, terms: Terms, doubts: Sequence[Doubt]) -> Decision:
    balance = Balance(case, terms, bool(doubts))
    verdict = next(rule.verdict for rule in RULES if rule.applies(balance))
    headline = next((doubt.headline for doubt in doubts if verdict == "unclear" and doubt.headline), None)
    ground = _ground(verdict, terms, balance)
    signs: dict[Ground, bool] = {
        "sharers": balance.bad_records,
        "site": balance.low_site,
        "wording": balance.text_flagged,
    }
    others = tuple(other for other, present in signs.items() if present and other != ground)
    return Decision(verdict, ground, headline=headline, other_grounds=others)


def _ground(verdict: Verdict, terms: Terms, balance: Balance) -> Ground:
    """The strongest kind of evidence that speaks for the verdict."""
    way = {"likely_false": 1, "no_warning": -1}.get(verdict, 0)
    sharers, site = way * terms.get("sharers", 0), way * terms.get("site", 0)
    if verdict == "likely_false" and not balance.bad_records:
        sharers = 0  # a headline may not blame people on a slight record
    if max(sharers, site) < NOTICEABLE:
        return "wording"
    return "sharers" if sharers > site else "site"
