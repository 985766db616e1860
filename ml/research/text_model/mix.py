"""The articles that the text model learns from."""

from pathlib import Path

from ml.corpora.folder import Corpus, to_story
from ml.corpora.story import Story
from ml.research.duplicates import without_copies
from ml.support.errors import InputError

BENCHMARKS = ("politifact", "gossipcop")


def read_stories(folder: Path) -> list[Story]:
    corpus = Corpus(folder)
    return [to_story(corpus.name, row) for row in corpus.articles()]


def read_mix(data: Path) -> list[Story]:
    """Every labelled article under `web`, once, less the copies of benchmark stories."""
    folders = [path for path in sorted((data / "web").glob("*")) if Corpus.is_corpus(path)]
    if not folders:
        raise InputError(f"{data / 'web'} holds no corpus folders.")
    benchmarks = [data / name for name in BENCHMARKS if Corpus.is_corpus(data / name)]
    return without_copies(
        (story for folder in folders for story in read_stories(folder) if story.label),
        of=(story for folder in benchmarks for story in read_stories(folder)),
    )
