"""Labelled stories, read once for every fit that uses them, and their division into folds."""

from collections import Counter
from collections.abc import Callable, Sequence
from hashlib import sha256
from typing import NamedTuple

import numpy as np

from ml.evidence import Evidence, Story
from ml.retrained.arrays import Bools, Ints
from ml.retrained.grams import Grams, article_grams
from ml.retrained.history import bare_evidence
from ml.signals.base import TextScorer

Progress = Callable[[float, str], None]

FOLDS = 10
PERIODS = 4
_BATCH = 256


class Example(NamedTuple):
    story: Story
    bare: Evidence
    content: float
    grams: Grams


def story_hash(story: str) -> int:
    return int.from_bytes(sha256(story.encode()).digest()[:8])


def read_examples(stories: Sequence[Story], text: TextScorer, progress: Progress) -> list[Example]:
    """The fake and real stories, in an order that depends only on what they say."""
    labelled = [story for story in stories if story.label in ("fake", "real")]
    labelled.sort(key=lambda s: (story_hash(s.story), s.title, s.text, s.label, len(s.engagements)))
    examples = []
    for start in range(0, len(labelled), _BATCH):
        progress(start / len(labelled), "Reading the stories")
        batch = [(story, bare_evidence(story)) for story in labelled[start : start + _BATCH]]
        scores = iter(text.score([(e.title, e.text) for _, e in batch if not e.unreadable], explain=False))
        examples += [
            Example(story, bare, 0.0 if bare.unreadable else next(scores).log_odds, article_grams(bare))
            for story, bare in batch
        ]
    return examples


def is_fake(examples: Sequence[Example]) -> Bools:
    return np.array([example.story.label == "fake" for example in examples], dtype=bool)


def assign_folds(examples: Sequence[Example]) -> Ints:
    """Folds of like size that never split a story. Labels play no part in it."""
    sizes = [0] * FOLDS
    fold_of = {}
    for story, size in Counter(example.story.story for example in examples).most_common():
        fold_of[story] = sizes.index(min(sizes))
        sizes[fold_of[story]] += size
    return np.array([fold_of[example.story.story] for example in examples])


def assign_periods(examples: Sequence[Example]) -> Ints:
    """Folds of stories that began at about the same time. Only their order counts, never their dates."""
    starts: dict[str, float] = {}
    for example in examples:
        if example.bare.window and (start := example.bare.window[0].created_at) is not None:
            starts[example.story.story] = min(start, starts.get(example.story.story, start))
    ordered = sorted(starts, key=starts.__getitem__)
    period_of = {story: rank * PERIODS // len(ordered) for rank, story in enumerate(ordered)}
    return np.array([period_of.get(e.story.story, story_hash(e.story.story) % PERIODS) for e in examples])
