"""Mainstream articles, from which training learns what is unlike the operator's stories.

They ship as a random half of each one's hashed n-grams, and no text.
Rebuild the file with `python -m ml.retrained.mainstream DATA/web`.
"""

import sys
from collections import defaultdict
from pathlib import Path

import numpy as np

from ml.corpora.folder import Corpus
from ml.corpora.story import Story
from ml.inputs.readable import read_text
from ml.retrained.grams import WIDTH, Grams, article_grams
from ml.verdict.evidence import Evidence

FILE = Path(__file__).with_name("mainstream.npz")
CORPORA = ("mainstream_2024_2026", "allsides", "health_stories", "bbc_2005", "recovery")
ARTICLES = 2_600
KEPT = 0.5


def load_mainstream() -> list[Grams]:
    with np.load(FILE) as arrays:
        rows, ids = np.divmod(arrays["steps"].cumsum(dtype=np.int64), WIDTH)
    return [Grams(piece, KEPT) for piece in np.split(ids, np.flatnonzero(np.diff(rows)) + 1)]


def mainstream_stories(web: Path) -> list[Story]:
    """Every readable mainstream article, in a fixed order that favours small sites; the shipped ones lead."""
    by_site = defaultdict(list)
    for name in CORPORA:
        for story in Corpus(web / name).stories():
            if story.label == "real" and story.title and not read_text(story.title, story.text).unreadable:
                by_site[name, story.site].append(story)
    random = np.random.default_rng(0)
    turns = [
        ((turn + random.random()) / len(stories) ** 0.5, stories[at])
        for stories in by_site.values()
        for turn, at in enumerate(random.permutation(len(stories)))
    ]
    return list({story.title: story for _, story in sorted(turns, key=lambda pair: pair[0])}.values())


def build(web: Path) -> None:
    stories, random = mainstream_stories(web)[:ARTICLES], np.random.default_rng(0)
    articles = [
        article_grams(Evidence(*read_text(stories[at].title, stories[at].text)))
        for at in random.permutation(ARTICLES)
    ]
    places = [
        row * WIDTH + grams.ids[random.random(len(grams.ids)) < KEPT].astype(np.int64)
        for row, grams in enumerate(articles)
    ]
    np.savez_compressed(FILE, steps=np.diff(np.concatenate(places), prepend=0).astype(np.uint32))


if __name__ == "__main__":
    build(Path(sys.argv[1]))
