"""Choosing the articles of an evaluation from corpus folders."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from ml.corpora.folder import Corpus
from ml.corpora.story import Story
from ml.research.duplicates import without_copies
from ml.support.errors import InputError


@dataclass(frozen=True)
class Dataset:
    name: str
    stories: list[Story]  # those that are scored
    unscored: list[Story]
    available: int  # how many could be scored, before any subsample

    @property
    def has_posts(self) -> bool:
        return any(story.engagements for story in self.stories)


def _corpora(folder: Path) -> list[Corpus]:
    inside = [] if Corpus.is_corpus(folder) else [p for p in sorted(folder.glob("*")) if Corpus.is_corpus(p)]
    return [Corpus(path) for path in inside or [folder]]


def _has_post(story: Story) -> bool:
    return any(engagement.kind == "post" for engagement in story.engagements)


def make_dataset(name: str, stories: Sequence[Story], sample: int | None = None, seed: int = 0) -> Dataset:
    """Having any post gives the label away, so where there are posts, only articles with one count."""
    social = {story.corpus for story in stories if _has_post(story)}
    scored: list[Story] = []
    unscored: list[Story] = []
    for story in stories:
        counts = story.label in ("fake", "real") and (story.corpus not in social or _has_post(story))
        (scored if counts else unscored).append(story)
    if len({story.label for story in scored}) < 2:
        raise InputError(f"{name} needs both fake and real articles to be evaluated.")
    available = len(scored)
    if sample is not None and sample < available:
        chooser = random.Random(seed)
        scored = chooser.sample(scored, sample)
        unscored = chooser.sample(unscored, len(unscored) * sample // available)
    return Dataset(name, scored, unscored, available)


def load_datasets(
    folders: Sequence[Path], pool: bool = False, sample: int | None = None, seed: int = 0
) -> Iterator[Dataset]:
    """Each corpus with engagements on its own, then the text-only ones together, as many hold one label."""
    if not folders:
        raise InputError("Name at least one corpus folder.")
    corpora = {corpus.folder.resolve(): corpus for folder in folders for corpus in _corpora(folder)}
    pooled: dict[Corpus, list[Story]] = {}
    for corpus in corpora.values():
        stories = corpus.stories()
        if pool or not any(map(_has_post, stories)):
            pooled[corpus] = stories
        else:
            yield make_dataset(corpus.name, stories, sample, seed)
    if pooled:
        name = " + ".join(c.name for c in pooled) if len(pooled) <= 3 else f"{len(pooled)} corpora"
        stories = [story for own in pooled.values() for story in own]
        yield make_dataset(name, without_copies(stories) if len(pooled) > 1 else stories, sample, seed)
