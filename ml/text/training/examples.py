"""Training articles with their publisher, their weight and their fold."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from ml.evidence import Story
from ml.text.prose import read_prose

Rows = NDArray[np.bool_]

MAINSTREAM_CORPORA = ("mainstream_2024_2026", "allsides", "health_stories", "bbc_2005", "recovery")
# Gossip and crowd-written pairs are another task, and the 2017 hoaxes are mostly one parody site.
_PARODY_CORPUS = "hoax_sites_2017"
_NOT_ABOUT_FALSE_NEWS = ("celebrity", "fakenewsamt", _PARODY_CORPUS)
# Here both labels cover the same topics in the same weeks, so only the writing tells them apart.
_MATCHED_CORPUS, _MATCHED_WEIGHT = "recovery", 4.0
# Every recent row is real, and a recent topic must not come to mean real.
_RECENT_CORPUS, _RECENT_WEIGHT = "mainstream_2024_2026", 0.25
# The encoder never reads this corpus's satire, so that its many small sites can measure it.
_UNREAD_SATIRE = "golbeck"
_ATTRIBUTION = re.compile(r"\b(?:said|says|told|added|adding|according|spokes\w+|Mr|Ms|\w+day)\b")
_SMALL_SOURCE = 30
_SAME_PUBLISHER = {"bbc.co.uk": "bbc.com", "foxbusiness.com": "foxnews.com"}


@dataclass(frozen=True, slots=True)
class Example:
    corpus: str
    id: str
    label: str
    publisher: str  # the corpus, where the site is not known
    lines: list[str]

    @classmethod
    def of(cls, story: Story) -> "Example":
        publisher = _SAME_PUBLISHER.get(story.site or "", story.site) or story.corpus
        lines = [line.plain for line in read_prose(story.title, story.text)]
        return cls(story.corpus, story.id, story.label or "", publisher, lines)

    def unattributed(self) -> "Example":
        """Training reads this half the time, or any text that quotes nobody looks false."""
        return replace(
            self, lines=[line for line in self.lines if not _ATTRIBUTION.search(line)] or self.lines
        )

    @property
    def source(self) -> tuple[str, str, str]:
        return self.corpus, self.publisher, self.label

    @property
    def teaches_satire(self) -> bool:
        return (self.corpus, self.label) != (_PARODY_CORPUS, "fake")

    @property
    def teaches_encoder_satire(self) -> bool:
        return self.label == "satire" and self.corpus != _UNREAD_SATIRE

    @property
    def mainstream(self) -> bool:
        return self.label == "real" and self.corpus in MAINSTREAM_CORPORA

    @property
    def teaches_falsehood(self) -> bool:
        return self.label != "satire" and self.corpus not in _NOT_ABOUT_FALSE_NEWS


def weights_of(examples: Sequence[Example], label: str) -> NDArray[np.float64]:
    """Half of the weight for `label` and half for the rest; a source counts by the root of its size."""
    sources = [example.source for example in examples]
    sizes = Counter(sources)
    weights = np.array([max(sizes[source], _SMALL_SOURCE) ** -0.5 for source in sources])
    weights[[example.corpus == _MATCHED_CORPUS for example in examples]] *= _MATCHED_WEIGHT
    if label == "fake":
        weights[[example.corpus == _RECENT_CORPUS for example in examples]] *= _RECENT_WEIGHT
    positive = np.array([example.label == label for example in examples])
    for side in (positive, ~positive):
        weights[side] /= 2 * weights[side].sum()
    return weights


def publisher_folds(examples: Sequence[Example], count: int, seed: int) -> NDArray[np.int64]:
    """Whole publishers, dealt so that each fold gets its share of each kind."""
    sizes = Counter(example.publisher for example in examples)
    kinds = {example.publisher: (example.label, example.corpus == _MATCHED_CORPUS) for example in examples}
    random = np.random.default_rng(seed)
    loads = {kind: np.zeros(count) for kind in kinds.values()}
    folds = {}
    for publisher in sorted(sorted(sizes), key=lambda name: -sizes[name] * random.uniform(0.3, 1.7)):
        load = loads[kinds[publisher]]
        folds[publisher] = int(random.choice(np.flatnonzero(load == load.min())))
        load[folds[publisher]] += sizes[publisher]
    return np.array([folds[example.publisher] for example in examples])
