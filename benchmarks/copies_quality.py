"""How often an edited copy finds its labelled original, and how often something else is taken for a copy.

python -m benchmarks.copies_quality CORPORA

The originals are real hoaxes; the edits and the reports around them are made here, from real news sentences.
"""

import random
import re
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from statistics import fmean

from ml.claims.copies import FEWEST_SHARED, KEPT_MARKS, SOUGHT_MARKS, Wording, likeness, marks
from ml.corpora.folder import Corpus

HOAXES = ("hoax_sites_2017", "golbeck", "recovery", "ppn")
SAMPLE = 500
chance = random.Random(0)


def is_found(copy: Wording, original: Wording) -> bool:
    indexed = set(marks(original.body, KEPT_MARKS)).intersection(marks(copy.body, SOUGHT_MARKS))
    return len(indexed) >= FEWEST_SHARED and bool(likeness(copy, original))


def rewritings(news: Sequence[str]) -> dict[str, Callable[[list[str]], list[str]]]:
    def lines(words: int) -> list[str]:
        chosen = list[str]()
        while len(chosen) < words:
            chosen += chance.choice(news).split()
        return chosen

    def cut(words: list[str], where: float) -> list[str]:
        size = int(0.3 * len(words))
        start = int(where * (len(words) - size))
        return [*lines(15), "\n", *words[:start], *words[start + size :], "\n", *lines(15)]

    def edited(words: list[str]) -> list[str]:
        return [chance.choice(words) if chance.random() < 0.05 else word for word in words]

    return {
        "copy, first 30% cut": lambda words: cut(words, 0),
        "copy, 30% cut anywhere": lambda words: cut(words, chance.random()),
        "copy, last 30% cut": lambda words: cut(words, 1),
        "copy, 30% cut and one word in twenty changed": lambda words: edited(cut(words, chance.random())),
        "report that quotes 60 words": lambda words: [*lines(100), f"“{' '.join(words[:60])}”", *lines(100)],
        "report that quotes a third": lambda words: [*lines(40), *words[: len(words) // 3], *lines(40)],
        "debunk that quotes it all": lambda words: ["This story is false.\n", *words, "\n", *lines(30)],
    }


def measure(data: Path) -> Iterator[tuple[str, float]]:
    stories = [s for name in HOAXES for s in Corpus(data / "web" / name).stories() if s.label == "fake"]
    sample = chance.sample([Wording(s.title, s.text) for s in stories if len(s.text.split()) >= 100], SAMPLE)
    news = Corpus(data / "web/mainstream_2024_2026").stories()
    sentences = [
        line for story in news[:500] for line in re.findall(r"[A-Z][^.\n\"“”]{40,200}\.", story.text)
    ]
    for name, rewrite in rewritings(sentences).items():
        copies = [Wording("Read this", " ".join(rewrite(re.findall(r"\S+\n*", s.text)))) for s in sample]
        yield name, fmean(map(is_found, copies, sample))
    yield (
        "pairs of different stories that share a mark",
        _neighbours([Wording(s.title, s.text) for s in news]),
    )


def _neighbours(stories: Sequence[Wording]) -> float:
    """Mostly by a site's boilerplate, or by background that is repeated from day to day."""
    holders = defaultdict(list)
    for place, story in enumerate(stories):
        for mark in marks(story.body, KEPT_MARKS):
            holders[mark].append(place)
    pairs = {(a, b) for held in holders.values() for a, b in pairwise(held)}
    different = [(stories[a], stories[b]) for a, b in pairs if stories[a].title != stories[b].title]
    return fmean(is_found(*pair) for pair in different)


if __name__ == "__main__":
    for name, value in measure(Path(sys.argv[1])):
        print(f"{name}: {value:.1%} taken for copies", flush=True)
