"""Labelled stories, read once for every fit that uses them."""

from collections.abc import Callable, Sequence
from hashlib import sha256
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ml.corpora.story import Story
from ml.retrained.grams import Grams, Ints, article_grams
from ml.retrained.history import bare_evidence
from ml.text.model import TextScore
from ml.verdict.detector import Detector
from ml.verdict.evidence import Evidence
from ml.verdict.signals.base import TextScorer

Bools = NDArray[np.bool_]
Progress = Callable[[float, str], None]

_AT_A_TIME = 256


class Example(NamedTuple):
    story: Story
    bare: Evidence
    score: TextScore | None
    grams: Grams


def story_hash(story: Story) -> str:
    return sha256(story.story.encode()).hexdigest()[:16]


def read_examples(stories: Sequence[Story], text: TextScorer, progress: Progress) -> list[Example]:
    """The fake and real stories, in an order that depends only on what they say."""
    labelled = [story for story in stories if story.label in ("fake", "real")]
    labelled.sort(key=lambda s: (story_hash(s), s.title, s.text, s.label, len(s.engagements)))
    examples: list[Example] = []
    for start in range(0, len(labelled), _AT_A_TIME):
        progress(start / len(labelled), "Reading the stories")
        some = labelled[start : start + _AT_A_TIME]
        bare = [bare_evidence(story) for story in some]
        examples += map(
            Example, some, bare, Detector(text).read(bare, explain=False), map(article_grams, bare)
        )
    return examples


def is_fake(examples: Sequence[Example]) -> Bools:
    return np.array([example.story.label == "fake" for example in examples], dtype=bool)


def assign_folds(examples: Sequence[Example], folds: int) -> Ints:
    """Folds that never split a story. Labels play no part in it."""
    return np.unique([story_hash(example.story) for example in examples], return_inverse=True)[1] % folds
