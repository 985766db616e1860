"""Which headlines and posts make the same claim: by words and meaning, and in doubt by their stance."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import product
from math import log10
from statistics import fmean

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from ml.claims.groups.common_words import usual_shares
from ml.claims.groups.neighbours import dot_products, incidence, nearest_by_meaning, nearest_pairs
from ml.claims.models.runtime import Floats, Models
from ml.claims.overlap import Wording
from ml.claims.passages import one_line
from ml.claims.stances import read_stances
from ml.claims.words import spelled, terms_of_word

Progress = Callable[[float], None]

# Chosen on CheckThat's posts. A bar is for the cosine of words, plus that of meaning if known.
WORDS_BAR, MEANING_BAR = 0.22, 0.75
TRANSLATION_BAR = 0.7  # of meaning alone, between two languages
FEW_WORDS, MANY_WORDS = 0.08, 0.6  # outside these, meaning changes little within a language
NAME_WEIGHT = 0.75  # beside meaning, which leans on names already
# Of the bar, between the members of two groups on average, so that no chain joins two stories.
COHESION = 0.85
_SMALL_BATCH, _PER_TENFOLD = 1_500, 0.25  # the more rows, the more are alike by chance
MOST_ENCODED, MOST_READ = 20_000, 1_500  # rows, and pairs of rows
_NEIGHBOURS, _COMPARED_MEMBERS = 8, 4
_PADDING = 2_000  # rows imagined beside a small batch, where one story's words would otherwise seem common
_ONE_STATEMENT = 70  # characters
_SOMEWHAT_THE_SAME, _MUCH_THE_SAME, _NEARLY_THE_SAME = 0.35, 0.6, 0.7  # shares of letters
_REPEATS = 0.5


def same_claims(claims: Sequence[str], models: Models | None, progress: Progress) -> Iterator[list[int]]:
    """The places of each group of two or more, among distinct claims."""
    likeness = _Likeness(claims, models, progress)
    edges = sorted(likeness.edges(), reverse=True)
    groups = [[place] for place in range(len(claims))]
    refused = set()
    for done, (_, one, other) in enumerate(edges):
        progress(0.7 + 0.3 * done / len(edges))
        larger, smaller = sorted((groups[one], groups[other]), key=len, reverse=True)
        if larger is smaller or (larger[0], smaller[0]) in refused:
            continue
        some = list(product(larger[:_COMPARED_MEMBERS], smaller[:_COMPARED_MEMBERS]))
        is_loose = fmean(likeness.closeness(*pair) for pair in some) < COHESION
        if is_loose or any(likeness.is_edited(*pair) for pair in some) or likeness.differ(one, other):
            refused.add((larger[0], smaller[0]))
            continue
        larger += smaller
        for place in smaller:
            groups[place] = larger
    return (group for place, group in enumerate(groups) if group[0] == place and len(group) > 1)


class _Likeness:
    def __init__(self, claims: Sequence[str], models: Models | None, progress: Progress) -> None:
        self._claims, self._models, self._readings_left = claims, models, MOST_READ
        self._wording = lru_cache(MOST_ENCODED)(lambda place: Wording(claims[place]))
        self._strictness = 1 + _PER_TENFOLD * log10(max(len(claims) / _SMALL_BATCH, 1))
        self._words = _weighted(claims, NAME_WEIGHT if models else 1)
        pairs = nearest_pairs(self._words, _NEIGHBOURS)
        cosines = dot_products(self._words, pairs)
        self._pairs = pairs[cosines >= FEW_WORDS]
        self._vectors: dict[int, Floats] = {}
        if models and claims:
            places = list(range(len(claims))) if len(claims) <= MOST_ENCODED else _in_doubt(pairs, cosines)
            for start in range(0, len(places), 500):
                progress(0.1 + 0.6 * start / len(places))
                some = places[start : start + 500]
                self._vectors.update(
                    zip(some, models.encode([one_line(claims[at]) for at in some]), strict=True)
                )
            near = nearest_by_meaning(np.array([*self._vectors.values()]), _NEIGHBOURS, TRANSLATION_BAR)
            self._pairs = np.unique(np.vstack([self._pairs, np.sort(np.array(places)[near])]), axis=0)

    def edges(self) -> Iterator[tuple[float, int, int]]:
        cosines = dot_products(self._words, self._pairs).tolist()
        for (one, other), cosine in zip(self._pairs.tolist(), cosines, strict=True):
            if (closeness := self.closeness(one, other, cosine)) >= 1:
                yield closeness, one, other

    def closeness(self, one: int, other: int, words: float | None = None) -> float:
        """1 at the bar."""
        words = _cosine(self._words, one, other) if words is None else words
        if one not in self._vectors or other not in self._vectors:
            return words / (WORDS_BAR * self._strictness**2)
        meaning = float(self._vectors[one] @ self._vectors[other])
        closeness = (words + meaning) / (MEANING_BAR * self._strictness)
        if self._wording(one).is_in_another_language_than(self._wording(other)):
            return max(closeness, meaning / TRANSLATION_BAR)
        return closeness

    def is_edited(self, one: int, other: int) -> bool:
        """Nearly the same words, with another name or number."""
        ours, theirs = self._wording(one), self._wording(other)
        shared = min(ours.share_in(theirs), theirs.share_in(ours))
        return shared >= _NEARLY_THE_SAME and ours.swaps_a_detail_with(theirs)

    def differ(self, one: int, other: int) -> bool:
        """Two rows can be alike in all but the name or the number that makes each its own story."""
        short, long = sorted((self._wording(one), self._wording(other)), key=lambda row: len(row.text))
        shared = min(short.share_in(long), long.share_in(short))
        are_statements = len(short.text) <= _ONE_STATEMENT and len(long.text) <= 2 * _ONE_STATEMENT
        is_swapped = (are_statements or shared >= _MUCH_THE_SAME) and short.swaps_a_detail_with(long)
        if shared >= _NEARLY_THE_SAME:
            return is_swapped
        is_translated = short.is_in_another_language_than(long)
        if not (self._models and self._readings_left and (is_swapped or are_statements or is_translated)):
            is_unlike = are_statements and shared < _SOMEWHAT_THE_SAME
            return is_swapped or is_unlike or (is_translated and self._models is not None)
        self._readings_left -= 1
        texts = one_line(long.text), one_line(short.text)
        return all(read_stances(self._models, [pair])[0].repeats < _REPEATS for pair in (texts, texts[::-1]))


def _weighted(claims: Sequence[str], name_weight: float) -> csr_array:
    """TF-IDF, in rows of length one."""
    rows = [_emphasis(claim, name_weight) for claim in claims]
    words = incidence(rows)
    holders = np.bincount(words.indices, minlength=words.shape[1])
    imagined = _PADDING * usual_shares(sorted(set().union(*rows)))
    words.data = np.log((len(rows) + _PADDING) / (holders + imagined)).astype(np.float32)[words.indices]
    words.data *= np.fromiter((weight for row in rows for weight in row.values()), np.float32)
    words.data /= np.repeat(np.sqrt(words.power(2).sum(axis=1)), np.diff(words.indptr))
    return words


def _emphasis(claim: str, name_weight: float) -> dict[int, float]:
    return {
        term: name_weight if word.istitle() else 1 for word in spelled(claim) for term in terms_of_word(word)
    }


def _cosine(words: csr_array, one: int, other: int) -> float:
    ours, theirs = (slice(words.indptr[row], words.indptr[row + 1]) for row in (one, other))
    weights = dict(zip(words.indices[ours].tolist(), words.data[ours].tolist(), strict=True))
    shared = zip(words.indices[theirs].tolist(), words.data[theirs].tolist(), strict=True)
    return float(sum(weights.get(column, 0) * weight for column, weight in shared))


def _in_doubt(pairs: NDArray[np.int64], cosines: NDArray[np.float32]) -> list[int]:
    """Encoding is the cost, so a large batch spends it on the pairs that share most words."""
    order = np.argsort(-cosines, kind="stable")
    doubtful = order[(cosines[order] >= FEW_WORDS) & (cosines[order] < MANY_WORDS)]
    return list(dict.fromkeys(pairs[doubtful].ravel().tolist()))[:MOST_ENCODED] or [0]
