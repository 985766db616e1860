"""How often an edited copy finds its labelled original, and how often something else is taken for a copy.

python -m benchmarks.copies_quality CORPORA

The stories are real; the edits and the reports around them are made here, from real news sentences.
"""

import random
import re
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from statistics import fmean

from ml.claims.copies.differences import compare
from ml.claims.copies.minhash import FEWEST_SHARED, KEPT_MARKS, SOUGHT_MARKS, marks
from ml.claims.copies.overlap import likeness
from ml.claims.copies.story_text import StoryText
from ml.corpora.folder import Corpus
from ml.inputs.sentences import split_sentences

HOAXES = ("hoax_sites_2017", "golbeck", "recovery", "ppn")
SAMPLE = 500
chance = random.Random(0)


def is_taken_for_a_copy(copy: StoryText, original: StoryText) -> bool:
    indexed = set(marks(original.body, KEPT_MARKS)).intersection(marks(copy.body, SOUGHT_MARKS))
    return (
        len(indexed) >= FEWEST_SHARED
        and bool(likeness(copy, original))
        and not compare(copy, original).difference
    )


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

    return {
        "copy, first 30% cut": lambda words: cut(words, 0),
        "copy, 30% cut anywhere": lambda words: cut(words, chance.random()),
        "copy, last 30% cut": lambda words: cut(words, 1),
        "report that quotes 60 words": lambda words: [*lines(100), f"“{' '.join(words[:60])}”", *lines(100)],
        "report that quotes a third": lambda words: [*lines(40), *words[: len(words) // 3], *lines(40)],
    }


def doctorings(news: Sequence[str]) -> dict[str, Callable[[StoryText], StoryText]]:
    def words_changed(story: StoryText) -> StoryText:
        words = re.findall(r"\S+\s*", story.text)
        words[chance.randrange(min(len(words), 100))] = chance.choice(["migrants ", "poisoned ", "4,000 "])
        return story._replace(text="".join(words))

    def sentence_added(story: StoryText, where: float) -> StoryText:
        sentences = split_sentences(story.text)
        sentences.insert(round(where * len(sentences)), chance.choice(news))
        return story._replace(text="\n".join(sentences))

    return {
        "another headline": lambda story: story._replace(title=chance.choice(news)),
        "one word changed": words_changed,
        "a sentence added within": lambda story: sentence_added(story, chance.random()),
        "a sentence added at either end": lambda story: sentence_added(story, chance.randrange(2)),
    }


def measure(data: Path) -> Iterator[tuple[str, float]]:
    stories = [s for name in HOAXES for s in Corpus(data / "web" / name).stories() if s.label == "fake"]
    sample = chance.sample(
        [StoryText(s.title, s.text) for s in stories if len(s.text.split()) >= 100], SAMPLE
    )
    news = Corpus(data / "web/mainstream_2024_2026").stories()
    sentences = [
        line for story in news[:500] for line in re.findall(r"[A-Z][^.\n\"“”]{40,200}\.", story.text)
    ]
    for name, rewrite in rewritings(sentences).items():
        copies = [
            StoryText(chance.choice([s.title, ""]), " ".join(rewrite(re.findall(r"\S+\n*", s.text))))
            for s in sample
        ]
        yield name, fmean(map(is_taken_for_a_copy, copies, sample))
    honest = chance.sample([StoryText(s.title, s.text) for s in news if len(s.text.split()) >= 100], SAMPLE)
    for name, doctor in doctorings(sentences).items():
        yield f"original of a hoax with {name}", fmean(map(is_taken_for_a_copy, honest, map(doctor, honest)))
    yield (
        "pairs of different stories that share a mark",
        _neighbours([StoryText(s.title, s.text) for s in news]),
    )


def _neighbours(stories: Sequence[StoryText]) -> float:
    """Mostly by a site's boilerplate, or by background that is repeated from day to day."""
    holders = defaultdict(list)
    for place, story in enumerate(stories):
        for mark in marks(story.body, KEPT_MARKS):
            holders[mark].append(place)
    pairs = {(a, b) for held in holders.values() for a, b in pairwise(held)}
    different = [(stories[a], stories[b]) for a, b in pairs if stories[a].title != stories[b].title]
    return fmean(is_taken_for_a_copy(*pair) for pair in different)


if __name__ == "__main__":
    for name, value in measure(Path(sys.argv[1])):
        print(f"{name}: {value:.1%} taken for copies", flush=True)
