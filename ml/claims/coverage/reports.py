"""A news report as the index keeps it, and whether two reports are independent."""

import re
from collections.abc import Iterable
from datetime import datetime
from difflib import SequenceMatcher
from typing import NamedTuple

from ml.claims.factchecks.recognised import is_fact_check
from ml.claims.words import plain
from ml.inputs.normalise import clean_text
from ml.inputs.sentences import split_sentences

TITLE_CHARS, SUMMARY_CHARS = 300, 240

_MARKUP = re.compile(r"</?[a-zA-Z!][^<>]*>|[\0\ud800-\udfff]")
_OUTLET_SUFFIX = re.compile(r" [|–—-] [^|–—-]{2,30}$")
# "HELSINKI (AP) — " opens a wire story wherever it is printed.
_WIRE_CREDIT = re.compile(r"\(([^\W\d]{2,12})\)\.? ?[—–:-]")
_OPINION_SECTION = re.compile(r"/(?:opini\w+|comment(?:isfree|ary)?|editorials?|columnists?|meinung|idees)/")
_SAME_WORDS, _OWN_WORDS = 0.82, 0.5  # the share of words that two texts have in the same order
_COPIED_WORDS = 8  # in a row; two writers do not choose so many alike


class Report(NamedTuple):
    url: str
    site: str
    title: str
    summary: str
    published: datetime

    @property
    def origins(self) -> set[str]:
        """Its publisher, and the wire service that it credits."""
        credits = _WIRE_CREDIT.findall(f"{self.title} {self.summary[:80]}")
        return {publisher_of(self.site), *(credit.lower() for credit in credits)}

    @property
    def is_reporting(self) -> bool:
        """A column speaks for its writer, and a fact-check's headline often just states the claim."""
        return not (_OPINION_SECTION.search(self.url) or is_fact_check(self.url))


def publisher_of(site: str) -> str:
    """bbc.com and bbc.co.uk are one, and so are apnews.com and "(AP)"."""
    name = site.partition(".")[0]
    return name.removesuffix("news") or name


def headline_and_summary(title: str, text: str) -> tuple[str, str]:
    """As plain words. The summary is the text's first sentences, unless they only repeat the headline."""
    title = " ".join(_words_of(title).split())[:TITLE_CHARS]
    summary = ""
    for sentence in split_sentences(_words_of(text).strip().removeprefix(title)[: 4 * SUMMARY_CHARS]):
        if summary and len(summary) + len(sentence) > SUMMARY_CHARS:
            break
        summary = " ".join([*summary.split(), *sentence.split()])
    return title, summary[: 2 * SUMMARY_CHARS]


def is_reprint(one: Report, other: Report) -> bool:
    """Outlets put their own headline on a wire story, and may well head their own stories alike."""
    summaries = _likeness(one.summary, other.summary) if one.summary and other.summary else None
    if summaries is not None and not _OWN_WORDS <= summaries < _SAME_WORDS:
        return summaries >= _SAME_WORDS
    ours, theirs = plain(one.title).split(), plain(other.title).split()
    if SequenceMatcher(None, ours, theirs).find_longest_match().size >= _COPIED_WORDS:
        return True
    titles = [(title, _OUTLET_SUFFIX.sub("", title)) for title in (one.title, other.title)]
    return any(_likeness(ours, theirs) >= _SAME_WORDS for ours in titles[0] for theirs in titles[1])


def independent(reports: Iterable[Report]) -> list[Report]:
    """The first of each publisher, and of each wire story."""
    seen: list[Report] = []
    kept: list[Report] = []
    for report in reports:
        if not any(report.origins & other.origins for other in kept) and not any(
            is_reprint(report, other) for other in seen
        ):
            kept.append(report)
        seen.append(report)
    return kept


def _words_of(html: str) -> str:
    return _MARKUP.sub(" ", clean_text(html[:20_000]))


def _likeness(one: str, other: str) -> float:
    """Over the shorter one's length where both are long, since feeds cut a summary at different places."""
    ours, theirs = plain(one).split(), plain(other).split()
    if (shorter := min(len(ours), len(theirs))) >= 15:
        ours, theirs = ours[:shorter], theirs[:shorter]
    return SequenceMatcher(None, ours, theirs, autojunk=False).ratio()
