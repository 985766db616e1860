"""TF-IDF over n-grams of words and of the text's skeleton, in numpy alone."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import repeat
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Places = NDArray[np.int64]

UNKNOWN = 0  # the number of every word that the lexicon lacks
_WORD_ORDER, _SKELETON_ORDER = 2, 3
# A text is read three times, each time from its headline on.
OPENING, FIRST_PART, WHOLE = PARTS = range(3)
OPENING_TOKENS, _FIRST_PART_TOKENS = 120, 250
_LAST_SENTENCES = 40  # tokens; a text that ends this soon after a part belongs to it whole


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


class Features(NamedTuple):
    """One text's distinct n-grams that the vocabulary holds."""

    columns: Places
    values: Floats  # [parts, columns]: the TF-IDF vector of each part
    counts: Places  # in the whole text
    places: Places  # for each occurrence, its place among the columns
    starts: Places  # and the token that it starts at


@dataclass(frozen=True, slots=True)
class Vocabulary:
    keys: Places  # sorted
    idf: NDArray[np.float32]

    def features(self, grams: Places, starts: Places) -> Features:
        tokens = starts.max(initial=0) + 1
        ends = [
            end if tokens > end + _LAST_SENTENCES else tokens for end in (OPENING_TOKENS, _FIRST_PART_TOKENS)
        ]
        order = np.argsort(grams)
        grams = grams[order]
        is_new = np.ones(len(grams), bool)
        is_new[1:] = grams[1:] != grams[:-1]
        keys, places = grams[is_new], np.cumsum(is_new) - 1
        columns = np.minimum(np.searchsorted(self.keys, keys), len(self.keys) - 1)
        known = self.keys[columns] == keys
        occurs = known[places]
        columns, places, starts = (
            columns[known],
            (np.cumsum(known) - 1)[places[occurs]],
            starts[order[occurs]],
        )

        parts = [places[starts < end] for end in ends] + [places]
        counts = np.array([np.bincount(part, minlength=len(columns)) for part in parts])
        values = (np.log(np.maximum(counts, 1)) + (counts > 0)) * self.idf[columns]
        # The words and the skeleton are each scaled to unit length.
        kinds = keys[known] & 1
        lengths = np.sqrt(np.array([np.bincount(kinds, row**2, minlength=2) for row in values], float))
        return Features(
            columns, values / np.maximum(lengths, 1).take(kinds, 1), counts[WHOLE], places, starts
        )
