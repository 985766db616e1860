"""TF-IDF over hashed n-grams of word ids, in numpy alone."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Floats = NDArray[np.float32]

BUCKET_BITS = 20
BUCKETS = 1 << BUCKET_BITS
_TOKEN = re.compile(r"[^\W\d]+|\d+|[.!?]")
_MIXER = np.uint64(0x9E3779B97F4A7C15)


def tokens_of(plain: str) -> list[str]:
    return _TOKEN.findall(plain.lower())


@dataclass(frozen=True, slots=True)
class Grams:
    """Each n-gram of an article: its bucket, and the sentence that it starts in."""

    buckets: Ints
    lines: Ints


class Lexicon:
    def __init__(self, words: Sequence[str]) -> None:
        self.words = words
        self._ids = {word: number for number, word in enumerate(words, 1)}

    def grams(self, lines: Sequence[str]) -> Grams:
        rows = [[self._ids.get(token, 0) for token in tokens_of(line)] for line in lines]
        ids = np.array([word for row in rows for word in row], np.uint64)
        owners = np.repeat(np.arange(len(rows)), [len(row) for row in rows])
        single = (ids + np.uint64(1)) * _MIXER
        pairs = ((single[:-1] >> np.uint64(7)) ^ ids[1:]) * _MIXER
        buckets = np.concatenate([single, pairs]) >> np.uint64(64 - BUCKET_BITS)
        return Grams(buckets.astype(np.int64), np.concatenate([owners, owners[:-1]]))
