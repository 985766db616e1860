"""TF-IDF over n-grams of words and of the sentence's skeleton, in numpy alone."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Keys = NDArray[np.uint32]
Places = NDArray[np.intp]

_TOKEN = re.compile(r"[^\W\d]+|\d+|[.!?:;()$%-]")
_ENDING = re.compile(r"(?:ing|ed|ly|ions?|ness|ment|al|ive|ous|ist|ism|er|est|ity|able|ic|s)$")
_MIXER = np.uint64(0x9E3779B97F4A7C15)
_WORD_ORDER, _SKELETON_ORDER = 2, 3
_REMEMBERED_TOKENS, _LONGEST_WORD = 100_000, 30


def tokens_of(plain: str) -> list[str]:
    return _TOKEN.findall(plain)


@dataclass(frozen=True, slots=True)
class Grams:
    """Each n-gram of an article: its hash, and the sentence that it starts in. Skeleton hashes are odd."""

    keys: Keys
    lines: Places


class Lexicon:
    """In a skeleton the commonest words stand as they are, and any other leaves only its shape and ending."""

    def __init__(self, common_words: Sequence[str]) -> None:
        self._common = frozenset(common_words)
        self._codes: dict[str, int] = {}

    def _code(self, token: str) -> int:
        """The hashes of the word and of its skeleton form, as one number."""
        word = "0" if token[0].isdigit() else token[:_LONGEST_WORD].lower()
        if word in self._common:
            form = word
        elif token[0].isupper():
            form = "AA" if token.isupper() else "Aa"
        else:
            form = "~" + "".join(_ENDING.findall(word))
        code = crc32(word.encode()) << 32 | crc32(form.encode())
        if len(self._codes) < _REMEMBERED_TOKENS and len(token) < _LONGEST_WORD:
            self._codes[token] = code
        return code

    def grams(self, lines: Sequence[str]) -> Grams:
        rows = [tokens_of(line) for line in lines]
        known = self._codes.get
        codes = np.array([known(token) or self._code(token) for token in chain(*rows)], np.uint64)
        owners = np.repeat(np.arange(len(rows)), [len(row) for row in rows])
        keys, starts = [], []
        for odd, (symbols, order) in enumerate(
            [(codes >> 32, _WORD_ORDER), (codes & 0xFFFFFFFF, _SKELETON_ORDER)]
        ):
            hashes = np.zeros_like(symbols)
            for back in range(order):
                tail = symbols[back:]
                hashes = ((hashes[: len(tail)] >> 7) ^ tail) * _MIXER
                keys.append((hashes >> 33 << 1 | odd).astype(np.uint32))
                starts.append(owners[: len(tail)])
        return Grams(np.concatenate(keys), np.concatenate(starts))


@dataclass(frozen=True, slots=True)
class Vocabulary:
    keys: Keys  # sorted
    idf: NDArray[np.float32]

    def vector(self, keys: Keys, counts: Places) -> tuple[Places, Floats]:
        """For distinct keys, their columns and values. An unknown key has the value 0."""
        columns = np.minimum(np.searchsorted(self.keys, keys), len(self.keys) - 1)
        values = (1 + np.log(counts)) * self.idf[columns] * (self.keys[columns] == keys)
        kinds = (keys & 1).astype(np.intp)
        lengths = np.sqrt(np.bincount(kinds, values**2, minlength=2))
        return columns, values / np.maximum(lengths, 1)[kinds]
