"""The records of a story's first sharers taken together, with accounts that act together as one voice."""

from collections.abc import Iterable, Mapping, Sequence
from math import asinh, hypot, log, tanh
from typing import Any, NamedTuple, TypeVar

from ml.accounts.credibility import MIN_STORIES, Tally
from ml.accounts.link_records import LinkRecord

Record = TypeVar("Record", Tally, LinkRecord)

MIN_VOICES = 3  # fewer are too small a sample, so the places left count as unknown sharers
_POOR_LINKS = 0.4  # a lean from which more low-rated links add little, so that no one account dominates


class Records(NamedTuple):
    """Unknown sharers dilute the poor side and leave the good side alone, so being new accuses nobody."""

    poor: float = 0  # the mean over all voices, of how far each leans towards false news
    good: float = 0  # sharers of one story have much the same history, so nine alike weigh three times one
    poor_voices: int = 0
    good_voices: int = 0
    voices: int = 0


def lean(bad: float, good: float) -> float:
    """Log-odds of a record, damped while it is short: one story says little."""
    total = bad + good
    return log((bad + 1) / (good + 1)) * total / (total + 2)


def voices_of(accounts: Iterable[str], together: Sequence[Sequence[str]]) -> list[list[str]]:
    """The accounts behind each independent voice."""
    leader = {account: group[0] for group in together for account in group}
    voices: dict[str, list[str]] = {}
    for account in accounts:
        voices.setdefault(leader.get(account, account), []).append(account)
    return list(voices.values())


def _by_voice(voices: Sequence[Sequence[str]], records: Mapping[str, Record]) -> list[Record]:
    """A voice has the highest of each of its accounts' counts."""
    merged = []
    for accounts in voices:
        if len(own := [records[account] for account in accounts if account in records]) > 1:
            highest: Iterable[Any] = map(max, *own)
            own = [type(own[0])(*highest)]
        merged += own
    return merged


def by_stories(voices: Sequence[Sequence[str]], tallies: Mapping[str, Tally]) -> Records:
    """From the checked stories that they shared."""
    records = _by_voice(voices, tallies)
    leans = [lean(record.fake_stories, record.real_stories) for record in records]
    fair = [record.unpicked() for record in records if record.fake_stories]
    # A single false story says little about a person, so someone must have shared several.
    is_repeated = any(r.fake_stories >= max(MIN_STORIES, r.real_stories) for r in fair)
    return Records(
        poor=sum(one for one in leans if one > 0) / max(len(voices), MIN_VOICES),
        good=hypot(*(one for one in leans if one < 0)),
        poor_voices=is_repeated * sum(r.fake_stories >= max(r.real_stories, 1) for r in fair),
        good_voices=sum(one < 0 for one in leans),
        voices=len(voices),
    )


def by_links(voices: Sequence[Sequence[str]], links: Mapping[str, LinkRecord]) -> Records:
    """From the rated sites that they linked to."""
    records = _by_voice(voices, links)
    leans = [record.bad - record.good for record in records]
    return Records(
        poor=sum(tanh(one / _POOR_LINKS) for one in leans if one > 0) / max(len(voices), MIN_VOICES),
        good=2 * asinh(hypot(*(one for one in leans if one < 0)) / 2),
        poor_voices=sum(bool(record.low_rated_links) and record.bad > record.good for record in records),
        good_voices=sum(one < 0 for one in leans),
        voices=len(voices),
    )
