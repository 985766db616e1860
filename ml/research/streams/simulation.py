"""Sharers for stories that have none. The records are real; who shares what is simulated."""

from collections.abc import Iterable
from dataclasses import replace
from random import Random

from ml.accounts.engagements import Engagement
from ml.accounts.link_records import LinkRecord
from ml.corpora.story import Story
from ml.verdict.evidence import Evidence
from ml.verdict.signals.sharers import sharers

KNOWN = 0.5  # of the records that a replay had; a young install knows few accounts
# Of a sound story's sharers, 5% on average have poor records. They cluster, so some stories get several.
POOR_SHARERS = (0.5, 9.5)


class SimulatedSharers:
    """Lends a story the first sharers of a replayed one with the same label."""

    def __init__(self, replayed: Iterable[tuple[Story, Evidence]], seed: int = 0) -> None:
        self._random = Random(seed)
        self._records: dict[bool, list[list[LinkRecord]]] = {False: [], True: []}
        for story, evidence in replayed:
            if records := [evidence.links[account] for account in sharers(evidence)]:
                self._records[story.label == "fake"].append(records)
        self._poor = [r for records in self._records[True] for r in records if r.low_rated_links]

    def add_to(self, evidence: Evidence, is_false: bool) -> Evidence:
        random = self._random
        records = [
            r if random.random() < KNOWN else LinkRecord() for r in random.choice(self._records[is_false])
        ]
        if not is_false:
            rate = random.betavariate(*POOR_SHARERS)
            records = [random.choice(self._poor) if random.random() < rate else r for r in records]
        links = {f"x:{place}": record for place, record in enumerate(records)}
        return replace(evidence, window=[Engagement(account) for account in links], links=links)
