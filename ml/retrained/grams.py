"""An article as a set of hashed n-grams, in three blocks: its body, its title's words and their letters."""

import re
from typing import NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from ml.inputs.normalise import normalise
from ml.schema.reasons import BOT_WALL, CONSENT, ERROR_PAGE, NEEDS_BROWSER, OTHER_LANGUAGE
from ml.verdict.evidence import Evidence

Floats = NDArray[np.floating]
Ints = NDArray[np.integer]

_BLOCK_SIZES = 2**18, 2**16, 2**16
_BLOCK_STARTS = np.cumsum([0, *_BLOCK_SIZES])
_BLOCK_WEIGHTS = np.array([1.0, 0.5, 0.5])
TITLE_START, WIDTH = int(_BLOCK_STARTS[1]), int(_BLOCK_STARTS[-1])
_BODY_CHARS, _TITLE_CHARS = 2_400, 300
_USUAL_BODY = 550  # n-grams
_TOKEN = re.compile(r"\w+|[^\w\s]")
_MULTIPLIER = np.uint32(2654435761)
_JUNK_TITLE = {BOT_WALL, CONSENT, ERROR_PAGE, NEEDS_BROWSER, OTHER_LANGUAGE}


class Grams(NamedTuple):
    ids: Ints  # sorted and distinct
    kept: float = 1.0  # the share of the ids that was kept, where some were thrown away

    def values(self, rarity: Floats) -> Floats:
        """TF-IDF, normalised within each block and scaled up for whatever was thrown away."""
        values = rarity[self.ids].astype(float)
        blocks = np.searchsorted(_BLOCK_STARTS, self.ids, side="right") - 1
        norms = np.sqrt(np.bincount(blocks, values**2, minlength=3) * self.kept)
        return np.asarray(values * _BLOCK_WEIGHTS[blocks] / norms[blocks])

    def extent(self) -> tuple[float, float]:
        """From 0 to 1: how much of a usual body there is, and whether there is a title."""
        in_body = int(np.searchsorted(self.ids, TITLE_START))
        return min(in_body / self.kept / _USUAL_BODY, 1) ** 0.5, float(in_body < len(self.ids))


def _joined(left: Ints, right: Ints) -> Ints:
    mixed = (left * _MULTIPLIER + right) * _MULTIPLIER
    return np.asarray(mixed ^ (mixed >> 15))


def _word_grams(text: str) -> Ints:
    tokens = _TOKEN.findall(normalise(text).lower())
    words = np.fromiter(map(crc32, map(str.encode, tokens)), np.uint32, len(tokens))
    return np.concatenate([words, _joined(words[:-1], words[1:])])


def _letter_grams(text: str) -> Ints:
    letters = np.frombuffer((text and f" {text} ").encode(errors="replace"), dtype=np.uint8).astype(np.uint32)
    runs: list[Ints] = [letters]
    for length in (2, 3, 4):
        runs.append(_joined(runs[-1][:-1], letters[length - 1 :]))
    return np.concatenate(runs[1:])


def article_grams(evidence: Evidence) -> Grams:
    """An unreadable body is left out, and so is the title of a page that stands in for the article."""
    title = "" if evidence.unreadable in _JUNK_TITLE else evidence.title.strip()[:_TITLE_CHARS]
    body = "" if evidence.unreadable else evidence.text[:_BODY_CHARS]
    blocks = _word_grams(body), _word_grams(title), _letter_grams(title)
    ids = np.concatenate([block % _BLOCK_SIZES[at] + _BLOCK_STARTS[at] for at, block in enumerate(blocks)])
    ids = np.sort(ids.astype(np.int32))
    return Grams(ids[np.diff(ids, prepend=-1) > 0])  # np.unique hashes, which takes four times as long
