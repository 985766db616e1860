"""TF-IDF over n-grams of words and of the text's skeleton, in numpy alone."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import repeat

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Places = NDArray[np.int64]

UNKNOWN = 0  # the number of every word that the lexicon lacks
_WORD_ORDER, _SKELETON_ORDER = 2, 3


class Lexicon:
    """Numbers the words from 1, and knows each one's form in a skeleton.

    There the commonest words stand as they are, and any other leaves only its ending, or that it is a name.
    """

    def __init__(self, words: Sequence[str], forms: NDArray[np.int16]) -> None:
        self.words, self.forms = words, forms
        self._numbers = {word: number for number, word in enumerate(words, 1)}

    def numbers(self, tokens: Iterable[str]) -> Places:
        return np.fromiter(map(self._numbers.get, tokens, repeat(UNKNOWN)), np.int64)

    def grams(self, numbers: Places) -> tuple[Places, Places]:
        """Each n-gram's key, and the token that it starts at. Keys of the skeleton are odd."""
        keys = []
        for odd, order in enumerate((_WORD_ORDER, _SKELETON_ORDER)):
            symbols = self.forms[numbers] if odd else numbers
            codes = np.zeros_like(numbers)
            for back in range(order):
                tail = symbols[back:]
                codes = codes[: len(tail)] * (len(self.forms) + 1) + tail + 1
                keys.append(2 * codes + odd)
        return np.concatenate(keys), np.concatenate([np.arange(len(run)) for run in keys])


@dataclass(frozen=True, slots=True)
class Vocabulary:
    keys: Places  # sorted
    idf: NDArray[np.float32]

    def vector(self, keys: Places, counts: Places) -> tuple[Places, Floats]:
        """For distinct keys, their columns and values. An unknown key has the value 0."""
        columns = np.minimum(np.searchsorted(self.keys, keys), len(self.keys) - 1)
        values = (1 + np.log(counts)) * self.idf[columns] * (self.keys[columns] == keys)
        kinds = keys & 1
        lengths = np.sqrt(np.bincount(kinds, values**2, minlength=2))
        return columns, values / np.maximum(lengths, 1)[kinds]
