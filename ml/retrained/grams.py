"""Text as a set of hashed n-grams: one block each for the body, the title's words and its letters."""

import re
from typing import NamedTuple
from zlib import crc32

import numpy as np

from ml.evidence import Evidence
from ml.retrained.arrays import Floats, Ints
from ml.text.normalise import normalise

BODY, TITLE_WORDS, TITLE_LETTERS = range(3)
BLOCK_STARTS = np.cumsum([0, 2**18, 2**16, 2**16])
WIDTH = int(BLOCK_STARTS[-1])
POST_WIDTH = 2**16
_BLOCK_WEIGHTS = np.array([1.0, 0.5, 0.5])
_BODY_CHARS = 2_400
_SHORT_CHARS = 300
_TOKEN = re.compile(r"\w+|[^\w\s]")
_MENTION = re.compile(r"@[\w.@-]+")
_MULTIPLIER = np.uint32(2654435761)


class Grams(NamedTuple):
    ids: Ints  # sorted and distinct
    title_chars: int
    text_chars: int
    kept: float = 1.0  # the share of the ids that was kept, where some were thrown away

    def title_only(self) -> "Grams":
        return self._replace(ids=self.ids[self.ids >= BLOCK_STARTS[TITLE_WORDS]], text_chars=0)


def _joined(left: Ints, right: Ints) -> Ints:
    mixed = (left * _MULTIPLIER + right) * _MULTIPLIER
    joined: Ints = mixed ^ (mixed >> 15)
    return joined


def _word_grams(text: str) -> Ints:
    words = np.array([crc32(word.encode()) for word in _TOKEN.findall(text.lower())], dtype=np.uint32)
    return np.concatenate([words, _joined(words[:-1], words[1:])])


def _letter_grams(text: str) -> Ints:
    letters = np.frombuffer(f" {text} ".encode(errors="replace"), dtype=np.uint8).astype(np.uint32)
    runs: list[Ints] = [letters]
    for length in (2, 3, 4):
        runs.append(_joined(runs[-1][:-1], letters[length - 1 :]))
    return np.concatenate(runs[1:])


def article_grams(evidence: Evidence) -> Grams:
    """An unreadable body is left out. An empty title leaves one gram, so that its absence can be familiar."""
    title = evidence.title.strip()[:_SHORT_CHARS]
    text = "" if evidence.unreadable else evidence.text
    blocks = _word_grams(normalise(text[:_BODY_CHARS])), _word_grams(normalise(title)), _letter_grams(title)
    sizes = np.diff(BLOCK_STARTS)
    ids = [block % sizes[at] + BLOCK_STARTS[at] for at, block in enumerate(blocks)]
    return Grams(np.unique(np.concatenate(ids)).astype(np.int32), len(title), len(text))


def post_grams(text: str) -> Ints:
    """Mentions lose their names: nothing about one account may enter a model file."""
    words = normalise(_MENTION.sub("@", text[:_SHORT_CHARS]))
    return np.unique(_word_grams(words) % POST_WIDTH).astype(np.int32)


def blocks_of(grams: Grams) -> Ints:
    return np.searchsorted(BLOCK_STARTS, grams.ids, side="right") - 1


def weigh(grams: Grams, rarity: Floats) -> Floats:
    """TF-IDF values, normalised within each block and scaled up for whatever was thrown away."""
    values, blocks = rarity[grams.ids], blocks_of(grams)
    norms = np.sqrt(np.bincount(blocks, values**2, minlength=3) * grams.kept)
    weighed: Floats = values * (_BLOCK_WEIGHTS / np.maximum(norms, 1e-9))[blocks]
    return weighed
