"""Texts as the hashes of their runs of 24 letters.

The smallest hashes are a text's marks (MinHash). A copy keeps some of them however it is trimmed, so an
ordinary database index finds the original.
"""

import re
from string import punctuation, whitespace

import numpy as np
from numpy.typing import NDArray

KEPT_MARKS, SOUGHT_MARKS = 16, 32  # more are sought, since a copy's new lines bring marks of their own
FEWEST_SHARED = 2  # marks; one is usually a stock phrase
RUN = 24
FEWEST_LETTERS = 36  # two people may well write anything shorter

_SILENT = (punctuation + whitespace).encode()
_TYPOGRAPHY = re.compile(
    rb"\xe2[\x80\x81].|\xc2.|\xef\xbb\xbf", re.DOTALL
)  # curly quotes, dashes, odd spaces
_MIXERS = np.array([0x9E3779B97F4A7C15, 0xC2B2AE3D27D4EB4F, 0xD6E8FEB86659FD93], np.uint64)


def marks(text: str, count: int) -> list[int]:
    """Each fits a database's signed 64-bit integer."""
    letters = letters_of(text)
    if len(letters) < FEWEST_LETTERS:
        return []
    runs = _runs(letters)
    lowest = np.partition(runs, count)[:count] if len(runs) > count else runs
    return sorted(set((lowest >> 1).tolist()))


def letters_of(text: str) -> bytes:
    return _TYPOGRAPHY.sub(b"", text.lower().encode(errors="ignore").translate(None, _SILENT))


def _runs(letters: bytes) -> NDArray[np.uint64]:
    eights = np.ndarray((len(letters) - 7,), "<u8", letters, strides=(1,))
    hashes = np.zeros(len(letters) - RUN + 1, np.uint64)
    for step, mixer in enumerate(_MIXERS):
        hashes ^= eights[8 * step : 8 * step + len(hashes)]
        hashes *= mixer
        hashes ^= hashes >> 32
    return hashes


def covered(letters: bytes, by: bytes) -> NDArray[np.bool_]:
    """For each letter, whether it stands in a run that the other text has too."""
    if min(len(letters), len(by)) < RUN:
        return np.zeros(len(letters) or 1, bool)
    runs, others = _runs(letters), np.sort(_runs(by))
    order, shared = runs.argsort(), np.empty(len(runs), bool)  # a search is far quicker in order
    shared[order] = others[others.searchsorted(runs[order]) % len(others)] == runs[order]
    so_far = np.cumsum(np.pad(shared, (RUN, RUN - 1)))
    return so_far[RUN:] > so_far[:-RUN]
