"""The articles that the text model learns from."""

import re
from pathlib import Path

from ml.corpus import Corpus, to_story
from ml.errors import InputError
from ml.evidence import Story
from ml.text.normalise import normalise
from ml.urls import url_key

BENCHMARKS = ("politifact", "gossipcop")
_SHINGLE_WORDS = 8


def read_stories(folder: Path) -> list[Story]:
    corpus = Corpus(folder)
    return [to_story(corpus.name, row) for row in corpus.articles()]


def read_mix(data: Path) -> list[Story]:
    """Every labelled article under `web`, once, less the copies of benchmark stories."""
    folders = [path for path in sorted((data / "web").glob("*")) if Corpus.is_corpus(path)]
    if not folders:
        raise InputError(f"{data / 'web'} holds no corpus folders.")
    benchmark_marks = {
        mark
        for name in BENCHMARKS
        if Corpus.is_corpus(data / name)
        for story in read_stories(data / name)
        for mark in _marks(story)
    }
    stories = [story for folder in folders for story in read_stories(folder) if story.label]
    # Of two copies, the one that names its site is kept, so that folds by publisher hold.
    stories.sort(key=lambda story: story.site is None)
    seen: set[str] = set()
    kept = []
    for story in stories:
        marks = _marks(story)
        if not _is_copy(marks, benchmark_marks) and (story.site or not _is_copy(marks, seen)):
            kept.append(story)
            seen |= marks if story.site else set()
    return kept


def _marks(story: Story) -> set[str]:
    """The link, the headline and a sample of word runs that does not depend on where the text starts."""
    words = re.findall(r"\w+", normalise(story.text[:3000]).lower())
    marks = {" ".join(words[at : at + _SHINGLE_WORDS]) for at, word in enumerate(words) if word == "the"}
    title = re.findall(r"\w+", normalise(story.title).lower())
    if len(title) > 4:
        marks.add("=" + " ".join(title))
    if story.url:
        marks.add("=" + url_key(story.url))
    return marks


def _is_copy(marks: set[str], known: set[str]) -> bool:
    shared = marks & known
    return any(mark.startswith("=") for mark in shared) or len(shared) > max(2, 0.4 * len(marks))
