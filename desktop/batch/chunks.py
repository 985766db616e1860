"""How waiting rows are cut into calls to the server."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from desktop.batch.rows import host
from desktop.batch.store import Queued
from ml.schema.inputs import MAX_BODY_BYTES

Group = list[Queued]  # the rows that share a link; they travel together, so it is fetched once
Chunk = list[Group]
MAX_BYTES = MAX_BODY_BYTES // 8


class Stage(NamedTuple):
    chunks: list[Chunk]
    in_flight: int


def plan(queued: Sequence[Queued]) -> list[Stage]:
    """Texts first, as they are quick. Links go in small calls, since a call waits for its slowest."""
    by_link: dict[str, Group] = defaultdict(list)
    for row in queued:
        if row.link:
            by_link[row.link].append(row)
    texts = [[row] for row in queued if not row.link]
    links = _alternating_hosts(by_link)
    links_a_call = min(len(links) // 8 + 1, 24)  # a short list streams in too
    return [
        Stage(_cut((group for group in texts if not _collects(group)), 100), in_flight=2),
        Stage(_cut((group for group in links if not _collects(group)), links_a_call), in_flight=4),
        Stage([[group] for group in texts + links if _collects(group)], in_flight=2),
    ]


def _collects(group: Group) -> bool:
    return any(row.collect for row in group)


def _alternating_hosts(by_link: dict[str, Group]) -> list[Group]:
    """One link from each host in turn: the server is gentle with a host, so a run of them would crawl."""
    seen: Counter[str] = Counter()
    turns: dict[int, list[Group]] = defaultdict(list)
    for link, group in by_link.items():
        name = host(link)
        turns[seen[name]].append(group)
        seen[name] += 1
    return [group for turn in turns.values() for group in turn]


def _cut(groups: Iterable[Group], most: int) -> list[Chunk]:
    chunks: list[Chunk] = []
    size = 0
    for group in groups:
        size += group[0].bytes
        if not chunks or len(chunks[-1]) == most or size > MAX_BYTES:
            chunks.append([])
            size = group[0].bytes
        chunks[-1].append(group)
    return chunks
