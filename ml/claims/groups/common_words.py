"""How common words are in fact-checks at large. A small collection would make every word seem rare."""

import json
from collections.abc import Iterable
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ml.claims.words import terms_of_word

COMMON_WORDS = Path(__file__).with_name("common_words.json")  # for each number of holders, the words
OUT_OF = 10_000
LEAST_LISTED, _UNLISTED = 8, 1.5


def usual_shares(terms: Iterable[int]) -> NDArray[np.float64]:
    """For each term, the share of fact-checks that have it."""
    holders = _holders()
    return np.array([holders.get(term, _UNLISTED) / OUT_OF for term in terms], np.float64)


@cache
def _holders() -> dict[int, int]:
    listed: dict[str, str] = json.loads(COMMON_WORDS.read_bytes())
    return {
        term: int(holders)
        for holders, words in listed.items()
        for word in words.split()
        for term in terms_of_word(word)
    }
