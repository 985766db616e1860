"""Which headlines and posts make the same claim: by their rare words, and in doubt by meaning."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from math import log10
from statistics import fmean

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from ml.claims.background import usual_shares
from ml.claims.details import is_altered
from ml.claims.encoder import Encoder, Vector
from ml.claims.groups.neighbours import dot_products, incidence, nearest_pairs
from ml.claims.words import spelled, term_of

# Chosen on CheckThat's train queries. A bar is for the cosine of words, plus that of meaning if known.
WORDS_BAR, MEANING_BAR = 0.255, 0.78
FEW_WORDS, MANY_WORDS = 0.08, 0.6  # outside these, meaning would change nothing
NAME_WEIGHT = 0.75  # beside meaning, which leans on names already
COHESION = (
    0.85  # of the bar, between the members of two groups on average, so that no chain joins two stories
)
_SMALL_BATCH, _PER_TENFOLD = 1_500, 0.25  # the more rows, the more are alike by chance
MOST_ENCODED = 25_000
_NEIGHBOURS, _COMPARED_MEMBERS = 8, 4
_PADDING = 2_000  # rows imagined beside a small batch, where one story's words would otherwise seem common


def same_claims(
    claims: Sequence[str], encoder: Encoder | None, progress: Callable[[float], None]
) -> Iterator[list[int]]:
    """The places of each group of two or more, among distinct claims."""
    words = _weighted(claims, NAME_WEIGHT if encoder else 1)
    pairs = nearest_pairs(words, _NEIGHBOURS)
    cosines = dot_products(words, pairs)
    progress(0.2)
    vectors = _vectors(claims, _in_doubt(pairs, cosines), encoder, progress) if encoder else {}

    strictness = 1 + _PER_TENFOLD * log10(max(len(claims) / _SMALL_BATCH, 1))

    def closeness(one: int, other: int, cosine: float) -> float:
        """1 at the bar."""
        if one in vectors and other in vectors:
            return (cosine + float(vectors[one] @ vectors[other])) / (MEANING_BAR * strictness)
        return cosine / (WORDS_BAR * strictness**2)

    def belong_together(ours: list[int], theirs: list[int]) -> bool:
        some = product(ours[:_COMPARED_MEMBERS], theirs[:_COMPARED_MEMBERS])
        return fmean(closeness(a, b, _cosine(words, a, b)) for a, b in some) >= COHESION

    near = cosines >= FEW_WORDS
    candidates = zip(pairs[near].tolist(), cosines[near].tolist(), strict=True)
    edges = [(score, a, b) for (a, b), cosine in candidates if (score := closeness(a, b, cosine)) >= 1]
    groups = [[place] for place in range(len(claims))]
    refused = set()
    for done, (_, a, b) in enumerate(sorted(edges, reverse=True)):
        progress(0.8 + 0.2 * done / len(edges))
        larger, smaller = sorted((groups[a], groups[b]), key=len, reverse=True)
        if larger is smaller or (larger[0], smaller[0]) in refused:
            continue
        if is_altered(claims[a], claims[b]) or not belong_together(larger, smaller):
            refused.add((larger[0], smaller[0]))
            continue
        larger += smaller
        for place in smaller:
            groups[place] = larger
    return (group for place, group in enumerate(groups) if group[0] == place and len(group) > 1)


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
    return {term: name_weight if word.istitle() else 1 for word in spelled(claim) if (term := term_of(word))}


def _cosine(words: csr_array, one: int, other: int) -> float:
    ours, theirs = (slice(words.indptr[row], words.indptr[row + 1]) for row in (one, other))
    weights = dict(zip(words.indices[ours].tolist(), words.data[ours].tolist(), strict=True))
    shared = zip(words.indices[theirs].tolist(), words.data[theirs].tolist(), strict=True)
    return float(sum(weights.get(column, 0) * weight for column, weight in shared))


def _in_doubt(pairs: NDArray[np.int64], cosines: NDArray[np.float32]) -> list[int]:
    """Encoding is the cost, so a large batch spends it on the pairs that share most words."""
    order = np.argsort(-cosines, kind="stable")
    doubtful = order[(cosines[order] >= FEW_WORDS) & (cosines[order] < MANY_WORDS)]
    return list(dict.fromkeys(pairs[doubtful].ravel().tolist()))[:MOST_ENCODED]


def _vectors(
    claims: Sequence[str], places: list[int], encoder: Encoder, progress: Callable[[float], None]
) -> dict[int, Vector]:
    vectors: dict[int, Vector] = {}
    with ThreadPoolExecutor(2) as pool:
        for start in range(0, len(places), 200):
            progress(0.2 + 0.6 * start / len(places))
            some = places[start : start + 200]
            vectors.update(
                zip(some, pool.map(encoder.vector, [claims[place] for place in some]), strict=True)
            )
    return vectors
