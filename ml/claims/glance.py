"""A first look at many texts at once, to spare ordinary headlines a search.

Common terms are nearly all of a search's work, so they are sought only in the checks that rare terms lead to.
"""

from collections.abc import Collection, Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from ml.claims.index import WordIndex

Whole = NDArray[np.int64]
Real = NDArray[np.float64]

_AT_ONCE = 64  # texts
_COMMON = 500  # checks that have a term
_ALWAYS_READ = 2  # of a text's rarest terms, common or not
_LEADING = 0.7  # of the best score by rare terms
_RARITY_BITS, _PLACE_BITS = 4, 32


def reach(
    index: WordIndex, texts: Sequence[Collection[int]], bars: Sequence[tuple[float, float]]
) -> list[bool]:
    """Whether a check seems to have enough of each text's terms. A bar is a sum of rarities, or a share of
    the text's own sum where that is less."""
    parts = (slice(start, start + _AT_ONCE) for start in range(0, len(texts), _AT_ONCE))
    return [found for part in parts for found in _reach(index, texts[part], np.array(bars[part])).tolist()]


def _reach(index: WordIndex, texts: Sequence[Collection[int]], bars: Real) -> NDArray[np.bool_]:
    wanted, count = list(chain(*texts)), len(texts)
    owners, positions = _spread(np.array([len(text) for text in texts]))
    begins, ends = index.runs(wanted)
    sizes = ends - begins
    rarities = index.rarities_of(wanted, sizes)
    bar = np.minimum(bars[:, 0], bars[:, 1] * np.bincount(owners, rarities, count))
    is_rare = sizes <= _COMMON
    is_rare[np.lexsort((sizes, sizes == 0, owners))[positions < _ALWAYS_READ]] = True
    rare, common = np.flatnonzero(is_rare & (sizes > 0)), np.flatnonzero(~is_rare)
    if not len(rare):
        return np.zeros(count, bool)

    asker, places, scores = _totals(index, owners[rare], begins[rare], ends[rare], rarities[rare])
    to_come = np.bincount(owners[common], rarities[common], count)
    leading = scores >= np.maximum(bar - to_come, _LEADING * _highest(asker, scores, count))[asker]
    asker, places, scores = asker[leading], places[leading], scores[leading]

    candidates, nth = _spread(np.bincount(owners[common], minlength=count)[asker])
    sought = common[owners[common].searchsorted(asker)[candidates] + nth]
    held = _holds(index, begins[sought], ends[sought], places[candidates])
    scores += np.bincount(candidates, held * rarities[sought], len(scores))
    return _highest(asker, scores, count) >= bar


def _spread(counts: Whole) -> tuple[Whole, Whole]:
    """For [2, 1], the groups [0, 0, 1] and the positions in them [0, 1, 0]."""
    groups = np.arange(len(counts)).repeat(counts)
    return groups, np.arange(len(groups)) - (counts.cumsum() - counts)[groups]


def _totals(
    index: WordIndex, owners: Whole, begins: Whole, ends: Whole, rarities: Real
) -> tuple[Whole, Whole, Real]:
    """Each text and check that share one of these terms, and the sum of the rarities that they share."""
    # All three are packed into one number, so that a plain sort brings a pair's terms together.
    runs = [index.places[begin:end] for begin, end in zip(begins.tolist(), ends.tolist(), strict=True)]
    packed = np.concatenate(runs, dtype=np.int64) << _RARITY_BITS
    packed += ((owners << (_PLACE_BITS + _RARITY_BITS)) + rarities.round().astype(np.int64)).repeat(
        ends - begins
    )
    packed.sort()
    pairs = packed >> _RARITY_BITS
    lasts = np.append(np.flatnonzero(pairs[1:] != pairs[:-1]), len(pairs) - 1)
    scores = np.diff((packed & (2**_RARITY_BITS - 1)).cumsum()[lasts], prepend=0).astype(float)
    pairs = pairs[lasts]
    return pairs >> _PLACE_BITS, pairs & (2**_PLACE_BITS - 1), scores


def _highest(owners: Whole, scores: Real, count: int) -> Real:
    highest = np.zeros(count)
    np.maximum.at(highest, owners, scores)
    return highest


def _holds(index: WordIndex, begins: Whole, ends: Whole, places: Whole) -> NDArray[np.bool_]:
    """Whether each place is in its run: a binary search of all the runs together."""
    left = ends - begins
    for _ in range(int(left.max(initial=0)).bit_length()):
        half = left >> 1
        begins = begins + half * (index.places[begins + half] <= places)
        left -= half
    held: NDArray[np.bool_] = index.places[begins] == places
    return held
