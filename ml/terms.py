"""The terms added to the text's log-odds, and their cautious values before any model is trained."""

from math import log, sqrt
from typing import NamedTuple

from ml.credibility import Tally
from ml.evidence import Evidence
from ml.records import Source

MAX_SHARERS_TERM = 4.0
MAX_SITE_TERM = 1.5
LINK_WORTH = 0.25  # a link to a rated site, as a share of a checked story


class Terms(NamedTuple):
    local_content: float = 0.0
    site_record: float = 0.0
    sharers: float = 0.0
    social: float = 0.0


def record_size(record: Tally) -> int:
    return record.real_stories + record.fake_stories + record.rated_links


def sharer_records(evidence: Evidence) -> list[Tally]:
    """One record for each account that shared the story. A reply may be a correction, so it is no share."""
    accounts = dict.fromkeys(e.account for e in evidence.window if e.kind != "reply")
    return [evidence.tallies.get(account, Tally()) for account in accounts]


def _lean(bad: float, good: float) -> float:
    """Log-odds of a record, damped while it is short: one share says little."""
    total = bad + good
    return log((bad + 1) / (good + 1)) * total / (total + 2)


def _sharers_term(records: list[Tally]) -> float:
    leans = [
        _lean(
            r.fake_stories + LINK_WORTH * r.low_rated_links,
            r.real_stories + LINK_WORTH * (r.rated_links - r.low_rated_links),
        )
        for r in records
        if record_size(r)
    ]
    # Accounts that share together have much the same history, so they do not count as independent.
    term = sum(leans) / sqrt(len(leans)) if leans else 0.0
    return max(-MAX_SHARERS_TERM, min(MAX_SHARERS_TERM, term))


def counted_sharers_term(evidence: Evidence) -> float:
    return _sharers_term(sharer_records(evidence))


def links_term(evidence: Evidence) -> float:
    """What the sharers' links to rated sites say by themselves."""
    return _sharers_term([r._replace(real_stories=0, fake_stories=0) for r in sharer_records(evidence)])


def site_record(source: Source | None) -> tuple[int, int]:
    """False and real stories. Anyone can publish on a platform, so its record says nothing."""
    return (
        (0, 0) if source is None or source.grade == "platform" else (source.fake_stories, source.real_stories)
    )


def _site_term(source: Source | None) -> float:
    return max(-MAX_SITE_TERM, min(MAX_SITE_TERM, _lean(*site_record(source)) / 2))


def counted_terms(evidence: Evidence) -> Terms:
    """What plain counts support, with nothing fitted."""
    return Terms(site_record=_site_term(evidence.source), sharers=counted_sharers_term(evidence))
