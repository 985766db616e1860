"""What the first accounts to share the story had shared before. It is always said as a count."""

from collections.abc import Iterable, Mapping
from math import asinh, hypot
from typing import Any, TypeVar

from ml.accounts.credibility import MIN_LINKS, MIN_STORIES, Tally
from ml.accounts.link_records import LinkRecord
from ml.schema.display import counted
from ml.verdict.evidence import Evidence
from ml.verdict.signals.base import Case, Finding, SignalDefinition, lean, within

Record = TypeVar("Record", Tally, LinkRecord)

MAX_TERM = 4.0
BAD_RECORDS = 0.5  # about three false stories shared between them, and no real one
MIN_LOW_PART = 0.25
# These are in spans, the distance between the text model's two thresholds.
LINK_WEIGHT = 1.5  # of a whole point of a site's score
LINK_DAMPING = 3.0  # from here on the term grows more and more slowly
SLIGHT = 0.25  # the most that links add when low-rated ones are no habit


def sharers(evidence: Evidence) -> list[str]:
    """A reply may be a correction, so it is no share."""
    return list(dict.fromkeys(e.account for e in evidence.window if e.kind != "reply"))


def sharer_records(evidence: Evidence) -> list[Tally]:
    """One record for each account that shared the story."""
    return [evidence.tallies.get(account, Tally()) for account in sharers(evidence)]


def _by_voice(evidence: Evidence, records: Mapping[str, Record]) -> list[Record]:
    """Accounts that act together give one record, with the highest of each of their counts."""
    leader = {account: group[0] for group in evidence.together for account in group}
    voices: dict[str, Record] = {}
    for account in sharers(evidence):
        if (record := records.get(account)) is not None:
            voice = leader.get(account, account)
            highest: Iterable[Any] = map(max, record, voices.get(voice, record))
            voices[voice] = type(record)(*highest)
    return list(voices.values())


def _combined(leans: Iterable[float]) -> float:
    """Sharers of one story have much the same history, so nine alike weigh three times what one does.

    Each side is added up apart. A better record then never raises the result, and a stranger never moves it.
    """
    leans = list(leans)
    return hypot(*(one for one in leans if one > 0)) - hypot(*(one for one in leans if one < 0))


def records_term(records: list[Tally]) -> float:
    return within(_combined(lean(r.fake_stories, r.real_stories) for r in records), MAX_TERM)


def stories_term(evidence: Evidence) -> float:
    """From the checked stories that they shared."""
    return records_term(_by_voice(evidence, evidence.tallies))


def _is_habit(records: list[LinkRecord]) -> bool:
    """Nearly every story has a sharer with an odd low-rated link. It takes more than that to mean much."""
    low = [record.low_rated_links for record in records if record.low_rated_links]
    repeated = len(low) > 1 or sum(low) >= MIN_LINKS
    return repeated and sum(low) >= MIN_LOW_PART * sum(record.rated_links for record in records)


def links_term(case: Case) -> float:
    """From the rated sites that they linked to."""
    evidence, span = case.evidence, case.limits.flag - case.limits.clear
    records = _by_voice(evidence, evidence.links)
    gap = _combined(record.bad - record.good for record in records)
    term = span * LINK_DAMPING * asinh(gap * LINK_WEIGHT / LINK_DAMPING)
    if not _is_habit(records):
        term = min(term, SLIGHT * span)
    # Well-read people also link to a low-rated site in order to mock it, so they cannot vouch for it.
    # Nor do ratings make up for stories that people have ruled false.
    low_site = evidence.source and evidence.source.grade == "low"
    return max(term, 0) if low_site or stories_are_bad(evidence) else term


def stories_are_bad(evidence: Evidence) -> bool:
    """Together they lean false, and at least one is long enough to mean it: one share says little."""
    records = [record.unpicked() for record in _by_voice(evidence, evidence.tallies)]
    repeated = any(r.fake_stories >= max(MIN_STORIES, r.real_stories) for r in records)
    return repeated and records_term(records) >= BAD_RECORDS


def links_are_bad(case: Case) -> bool:
    return _is_habit(_by_voice(case.evidence, case.evidence.links)) and links_term(case) >= BAD_RECORDS


def _sentence(evidence: Evidence) -> str:
    accounts, records = sharers(evidence), sharer_records(evidence)
    links = [evidence.links.get(account, LinkRecord()) for account in accounts]
    known = sum(
        bool(record.fake_stories or record.real_stories or linked.rated_links)
        for record, linked in zip(records, links, strict=True)
    )
    if len(accounts) == 1:
        subject = f"The one account that shared it has {'a' if known else 'no'} record here"
    else:
        verb = "have" if known > 1 else "has"
        subject = f"{known or 'None'} of the first {len(accounts)} accounts to share it {verb} a record here"
    counts = []
    if stories := sum(r.fake_stories + r.real_stories for r in records):
        fake = sum(r.fake_stories for r in records)
        counts.append(f"{fake:,} of {counted(stories, 'checked share')} went to false stories")
    if rated := sum(r.rated_links for r in links):
        low, poor = sum(r.low_rated_links for r in links), sum(r.poor_links for r in links)
        count = f"{low:,} of {counted(rated, 'link')} to other rated sites went to low-rated ones"
        counts.append(count + (f", and {poor - low:,} to ones with mixed ratings" if poor > low else ""))
    sentence = f"{subject}: {'; '.join(counts)}." if counts else f"{subject}."
    if together := sum(map(len, evidence.together)):
        voices = "one voice" if len(evidence.together) == 1 else f"{len(evidence.together)} voices"
        sentence += (
            f" {together} of them keep posting the same links within seconds, so they count as {voices}."
        )
    return sentence


def weigh(case: Case) -> Finding | None:
    evidence = case.evidence
    if not sharers(evidence):
        return None
    return Finding(case.fitted.get("sharers", stories_term(evidence)) + links_term(case), _sentence(evidence))


SIGNAL = SignalDefinition("sharers", "Sharers", "sharers", "window", weigh)
