"""Searching a collection of short texts by their words and by their meaning.

A collection is stored in segments of a few thousand texts, so that a change rewrites little.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from hashlib import blake2b
from itertools import chain
from typing import NamedTuple

import numpy as np
import safetensors.numpy
from numpy.typing import NDArray

from ml.claims.models.runtime import VECTOR_WIDTH, Floats, Models
from ml.claims.words import terms

MEANING_WEIGHT = 0.7  # beside the cosine of words
_VERSION = 3  # of the terms and the vectors. It is part of each digest, so that a change indexes all again
_UNIT = 400  # the stored value of 1. No number in a sentence's vector comes near 127 / 400
_ONE_IN = 3  # of the hits is chosen by its words alone
_ROWS_AT_ONCE, _QUERIES_AT_ONCE = 512, 32


class Entry(NamedTuple):
    id: int
    text: str  # its meaning and its words are indexed
    keywords: str = ""  # only their words are indexed

    def digest(self, with_vector: bool) -> int:
        """Changes when the entry must be indexed again. It is odd where the entry has its vector."""
        content = f"{_VERSION}\n{self.text}\n{self.keywords}".encode(errors="replace")
        return int.from_bytes(blake2b(content, digest_size=7).digest()) * 2 + with_vector


class Hit(NamedTuple):
    id: int
    words: float  # the cosine of the two texts' words, weighted by rarity
    meaning: float  # the cosine of their vectors, or 0 where either has none

    @property
    def score(self) -> float:
        return self.words + MEANING_WEIGHT * self.meaning


@dataclass(frozen=True)
class Segment:
    ids: NDArray[np.int64]
    digests: NDArray[np.int64]
    term_counts: NDArray[np.int64]
    terms: NDArray[np.uint32]  # each entry's in turn
    vectors: NDArray[np.int8]

    @classmethod
    def of(cls, entries: Sequence[Entry], models: Models | None) -> "Segment":
        held = [set(terms(f"{entry.text}\n{entry.keywords}")) for entry in entries]
        texts = [entry.text for entry in entries]
        vectors = models.encode(texts) if models else np.zeros((len(entries), VECTOR_WIDTH))
        return cls(
            np.array([entry.id for entry in entries], np.int64),
            np.array([entry.digest(models is not None) for entry in entries], np.int64),
            np.array([len(some) for some in held], np.int64),
            np.fromiter(chain.from_iterable(held), np.uint32),
            np.rint(vectors * _UNIT).clip(-127, 127).astype(np.int8),
        )

    @classmethod
    def from_bytes(cls, stored: bytes) -> "Segment":
        return cls(**safetensors.numpy.load(stored))

    def to_bytes(self) -> bytes:
        return safetensors.numpy.save(vars(self))

    @property
    def with_vectors(self) -> int:
        return int((self.digests % 2).sum())

    def __len__(self) -> int:
        return len(self.ids)

    def __add__(self, other: "Segment") -> "Segment":
        return Segment(
            **{name: np.concatenate([ours, vars(other)[name]]) for name, ours in vars(self).items()}
        )

    def without(self, ids: Collection[int]) -> "Segment":
        """This very segment, if it has none of them."""
        kept = ~np.isin(self.ids, list(ids))
        if kept.all():
            return self
        terms_kept = self.terms[kept.repeat(self.term_counts)]
        return Segment(
            self.ids[kept], self.digests[kept], self.term_counts[kept], terms_kept, self.vectors[kept]
        )


class TextIndex:
    def __init__(self, segments: Sequence[Segment]) -> None:
        self._vectors = [segment.vectors for segment in segments]
        self._ids = np.concatenate([segment.ids for segment in segments])
        counts = np.concatenate([segment.term_counts for segment in segments])
        # One sort of (term, row) in a single number turns each row's terms into each term's rows.
        postings = np.concatenate([segment.terms for segment in segments], dtype=np.uint64)
        postings <<= np.uint64(32)
        postings |= np.arange(len(counts), dtype=np.uint32).repeat(counts)
        postings.sort()
        self._rows, held = postings.astype(np.uint32), (postings >> np.uint64(32)).astype(np.uint32)
        firsts = np.flatnonzero(np.diff(held, prepend=~held[:1]))
        self._vocabulary, self._starts = held[firsts], np.append(firsts, len(held))
        holders = np.diff(self._starts)
        squares = np.bincount(self._rows, self._weights(holders).repeat(holders), len(counts))
        self._lengths = np.sqrt(np.maximum(squares, 1e-9)).astype(np.float32)

    def __len__(self) -> int:
        return len(self._ids)

    def search(
        self, texts: Sequence[str], vectors: Floats | None, count: int, least_score: float = 0.0
    ) -> list[list[Hit]]:
        """Up to `count` hits for each text, best first. Without the texts' vectors, only words count."""
        found = []
        for start in range(0, len(texts), _QUERIES_AT_ONCE):
            some = slice(start, start + _QUERIES_AT_ONCE)
            meanings = None if vectors is None else self._meanings(vectors[some])
            for number, text in enumerate(texts[some]):
                meaning = None if meanings is None else meanings[number]
                found.append(self._best(self._word_cosines(text), meaning, count, least_score))
        return found

    def _best(self, words: Floats, meaning: Floats | None, count: int, least_score: float) -> list[Hit]:
        scores = words if meaning is None else words + MEANING_WEIGHT * meaning
        # A translation shares no words, so its meaning alone can win it a place.
        merits = scores if meaning is None else np.maximum(scores, meaning)
        if meaning is not None:
            # So can words alone: the encoder blurs names, and all texts of a language that it hardly knows.
            merits[_highest(words, count // _ONE_IN, least_score)] = np.inf
        rows = _highest(merits, count, least_score)
        return [
            Hit(int(self._ids[row]), float(words[row]), 0.0 if meaning is None else float(meaning[row]))
            for row in rows[np.argsort(-scores[rows], kind="stable")]
        ]

    def _word_cosines(self, text: str) -> Floats:
        sought = np.array(sorted(set(terms(text))), np.uint32)
        begins = self._starts[self._vocabulary.searchsorted(sought)]
        ends = self._starts[self._vocabulary.searchsorted(sought, "right")]
        cosines = np.zeros(len(self), np.float32)
        if len(sought):
            weights = self._weights(ends - begins)
            runs = [self._rows[begin:end] for begin, end in zip(begins.tolist(), ends.tolist(), strict=True)]
            np.add.at(cosines, np.concatenate(runs), (weights / np.sqrt(weights.sum())).repeat(ends - begins))
            cosines /= self._lengths
        return cosines

    def _weights(self, holders: NDArray[np.int64]) -> Floats:
        """The square of each term's inverse document frequency."""
        weights: Floats = np.square(1 + np.log((len(self) + 20) / (holders + 5)), dtype=np.float32)
        return weights

    def _meanings(self, vectors: Floats) -> Floats:
        """NumPy has no fast 8-bit product, so rows are widened a few at a time, within the CPU's cache."""
        queries = (vectors / _UNIT).astype(np.float32)
        blocks = (
            rows[at : at + _ROWS_AT_ONCE]
            for rows in self._vectors
            for at in range(0, len(rows), _ROWS_AT_ONCE)
        )
        return np.hstack([queries @ block.astype(np.float32).T for block in blocks])


def _highest(values: Floats, count: int, least: float) -> NDArray[np.intp]:
    """The places of the highest values, in the order of the places."""
    rows = np.flatnonzero(values > least)
    return np.sort(rows[np.argpartition(-values[rows], count)[:count]]) if len(rows) > count else rows
