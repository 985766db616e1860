"""Dividing articles into training and test sides. In every split a story stays on one side."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

import numpy as np
from sklearn.model_selection import GroupShuffleSplit, LeaveOneGroupOut, StratifiedGroupKFold

from ml.accounts.engagements import timestamp
from ml.corpora.story import Story
from ml.inputs.urls import site_of, valid_url
from ml.research.evaluation.recipe import is_fake
from ml.research.evaluation.views import first_post_time
from ml.support.errors import InputError

SPLITS = {
    "story": "folds grouped by story",
    "publisher": "folds grouped by publisher",
    "event": "one event left out at a time",
    "time": "trained on the earliest 80%",
    "holdout": "67% to train and 33% to test, grouped by story",
}
MAX_EVENTS = 100


class Fold(NamedTuple):
    train: list[Story]
    test: list[Story]
    unscored: list[Story]  # safe to train on as well


def publisher(story: Story) -> str:
    """A site's name without its ending: bbc.com and bbc.co.uk are one. With no site, the corpus stands in."""
    if not story.site:
        return f"corpus:{story.corpus}"
    return (site_of(story.site) if valid_url(story.site) else story.site).partition(".")[0]


def start_time(story: Story) -> float | None:
    start = first_post_time(story.engagements)
    if start is None and story.published:
        with suppress(ValueError):
            return timestamp(datetime.fromisoformat(story.published))
    return start


def default_split(stories: Sequence[Story], folds: int) -> str:
    """By event where stories are a few large events; by publisher for text from many sites; else by story."""
    events = len({story.story for story in stories})
    if events <= 2 * folds and len(stories) >= 10 * events:
        return "event"
    text_only = not any(story.engagements for story in stories)
    sites = {publisher(story) for story in stories if story.site}
    return "publisher" if text_only and len(sites) >= 4 * folds else "story"


def _by_time(stories: Sequence[Story]) -> Fold:
    dated = [(start, story) for story in stories if (start := start_time(story)) is not None]
    if len(dated) < len(stories):
        raise InputError(f"A split by time needs dates, and {len(stories) - len(dated)} articles have none.")
    ordered = [story for _, story in sorted(dated, key=lambda pair: (pair[0], pair[1].id))]
    cut = len(ordered) * 4 // 5
    early = {story.story for story in ordered[:cut]}
    return Fold(ordered[:cut], [story for story in ordered[cut:] if story.story not in early], [])


def _test_sides(stories: Sequence[Story], split: str, folds: int, seed: int) -> list[list[Story]]:
    groups = np.array([publisher(s) if split == "publisher" else s.story for s in stories])
    count, needed = len(set(groups)), folds if split in ("story", "publisher") else 2
    if count < needed:
        raise InputError(
            f"The {split} split needs at least {needed} groups, and these articles form {count}."
        )
    if split == "event" and count > MAX_EVENTS:
        raise InputError(
            f"There are {count} stories, too many to leave out one at a time. Use --split story."
        )
    labels = is_fake(stories)
    if np.bincount(labels).max() < needed:
        raise InputError(f"{len(stories)} articles are too few for {needed} folds.")
    splitter = {
        "event": LeaveOneGroupOut(),
        "holdout": GroupShuffleSplit(1, test_size=0.33, random_state=seed),
    }.get(split, StratifiedGroupKFold(folds, shuffle=True, random_state=seed))
    return [[stories[i] for i in test] for _, test in splitter.split(groups, labels, groups) if len(test)]


def inner_folds(train: Sequence[Story], seed: int, folds: int = 5) -> list[list[int]]:
    """Row numbers in groups that keep a story together, for features that must be counted out of fold."""
    names = sorted({story.story for story in train})
    place = dict(zip(names, np.random.default_rng(seed).permutation(len(names)) % folds, strict=True))
    parts = [[row for row, story in enumerate(train) if place[story.story] == n] for n in range(folds)]
    return [part for part in parts if part]


def _around(test: list[Story], stories: Sequence[Story], unscored: Sequence[Story], split: str) -> Fold:
    held_stories = {story.story for story in test}
    held_publishers = {publisher(story) for story in test} if split == "publisher" else set()

    def outside(rows: Sequence[Story]) -> list[Story]:
        rows = [row for row in rows if row.story not in held_stories]
        return [row for row in rows if not held_publishers or publisher(row) not in held_publishers]

    return Fold(outside(stories), test, outside(unscored))


def make_folds(
    stories: Sequence[Story],
    split: str = "story",
    folds: int = 5,
    seed: int = 0,
    unscored: Sequence[Story] = (),
) -> list[Fold]:
    if split == "time":
        made = [_by_time(stories)]
    else:
        made = [_around(test, stories, unscored, split) for test in _test_sides(stories, split, folds, seed)]
    for fold in made:
        if not fold.test or len({story.label for story in fold.train}) < 2:
            raise InputError(
                f"The {split} split leaves nothing to test, or only one label to train on. "
                "Add articles, or choose another --split."
            )
    return made
