"""A BM25 index over stemmed words, in flat arrays that load at once."""

from array import array
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import safetensors.numpy
from numpy.typing import NDArray

from ml.claims.background import usual_shares
from ml.claims.words import terms

SATURATION, LENGTH_NORM = 1.2, 0.6  # BM25's k1 and b
WEIGHT_STEP = (SATURATION + 1) / 255
# Scores must mean the same for ten checks and for a million, since fixed thresholds read them.
SMALLEST_COLLECTION = 20_000
MAX_RARITY = 9.5


class Shortlist(NamedTuple):
    ids: list[int]
    scores: list[float]  # best first
    rarity: float  # summed over the query's terms: about the score of a check that has each of them once


@dataclass(frozen=True)
class WordIndex:
    ids: NDArray[np.int64]
    vocabulary: NDArray[np.uint32]  # sorted
    starts: NDArray[np.int64]  # where each term's run begins in `places` and `weights`
    places: NDArray[np.uint32]
    weights: NDArray[np.uint8]

    @classmethod
    def build(cls, documents: Iterable[tuple[int, str]]) -> "WordIndex":
        ids, found, counts, sizes, lengths = array("q"), array("I"), array("I"), array("I"), array("I")
        for identifier, text in documents:
            counted = Counter(terms(text))
            ids.append(identifier)
            found.extend(counted)
            counts.extend(counted.values())
            sizes.append(len(counted))
            lengths.append(counted.total())
        order = np.argsort(np.asarray(found), kind="stable")
        places = np.repeat(np.arange(len(ids), dtype=np.uint32), sizes)[order]
        relative = np.asarray(lengths, np.float32) / (sum(lengths) / len(ids) if found else 1)
        frequency = np.asarray(counts, np.float32)[order]
        damping = SATURATION * (1 - LENGTH_NORM + LENGTH_NORM * relative[places])
        weights = np.rint(255 * frequency / (frequency + damping)).astype(np.uint8)
        vocabulary, runs = np.unique(np.asarray(found, np.uint32), return_counts=True)
        return cls(np.asarray(ids, np.int64), vocabulary, np.cumsum(np.r_[0, runs]), places, weights)

    @property
    def padding(self) -> int:
        """How many ordinary checks are imagined beside a small collection."""
        return max(SMALLEST_COLLECTION - len(self.ids), 0)

    def to_bytes(self) -> bytes:
        return safetensors.numpy.save(vars(self))

    @classmethod
    def from_bytes(cls, stored: bytes) -> "WordIndex":
        return cls(**safetensors.numpy.load(stored))

    def shortlist(self, wanted: Collection[int], size: int) -> Shortlist:
        """The documents that best match these distinct terms."""
        begins, ends = self.runs(wanted)
        rarities = self.rarities_of(wanted, ends - begins)
        runs = [slice(begin, end) for begin, end in zip(begins.tolist(), ends.tolist(), strict=True)]
        if not runs:
            return Shortlist([], [], 0.0)
        places = np.concatenate([self.places[run] for run in runs])
        points = np.repeat((rarities * WEIGHT_STEP).astype(np.float32), ends - begins)
        points *= np.concatenate([self.weights[run] for run in runs])
        scores = np.zeros(len(self.ids), np.float32)
        np.add.at(scores, places, points)
        # Nothing under a third of the best ever matters, and sorting the rest would take most of the time.
        near = np.flatnonzero(scores > scores.max(initial=0) / 3)
        if len(near) > size:
            near = near[scores[near] >= np.partition(scores[near], -size)[-size]]
        best = near[np.argsort(-scores[near], kind="stable")[:size]]
        return Shortlist(self.ids[best].tolist(), scores[best].tolist(), float(rarities.sum()))

    def rarities(self, wanted: Collection[int]) -> dict[int, float]:
        begins, ends = self.runs(wanted)
        return dict(zip(wanted, self.rarities_of(wanted, ends - begins).tolist(), strict=True))

    def runs(self, wanted: Collection[int]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        sought = np.fromiter(wanted, np.uint32, len(wanted))
        first, beyond = self.vocabulary.searchsorted(sought), self.vocabulary.searchsorted(sought, "right")
        return self.starts[first], self.starts[beyond]

    def rarities_of(self, wanted: Collection[int], holders: NDArray[np.int64]) -> NDArray[np.float64]:
        imagined = self.padding * usual_shares(wanted) if self.padding else 0
        share = (holders + 0.5 + imagined) / (len(self.ids) + self.padding + 1)
        rarities: NDArray[np.float64] = np.minimum(-np.log(share), MAX_RARITY)
        return rarities
