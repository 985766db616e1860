"""Mainstream articles that ship as feature vectors: a random half of each one's hashed n-grams, and no text.

Training sees the `background` part, to learn what is unlike the operator's stories. The `guard` part is only
ever scored. Rebuild the file with `python -m ml.retrained.mainstream DATA/web`.
"""

import sys
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ml.corpus import Corpus
from ml.evidence import Evidence, Story
from ml.readable import why_unreadable
from ml.retrained.arrays import Floats
from ml.retrained.grams import WIDTH, Grams, article_grams
from ml.retrained.learners import Linear
from ml.retrained.model import LocalModel
from ml.retrained.wording import after_wording
from ml.signals.base import Case, Thresholds
from ml.text.model import TextScore
from ml.text.training.examples import MAINSTREAM_CORPORA
from ml.verdicts import ENOUGH_WORDS, Balance, verdict_of

FILE = Path(__file__).with_name("mainstream.npz")
BACKGROUND, GUARD = 1_600, 1_000
KEPT = 0.5


class Mainstream(NamedTuple):
    background: list[Grams]
    guard: list[Grams]

    @classmethod
    def load(cls) -> "Mainstream":
        with np.load(FILE) as arrays:
            rows, ids = np.divmod(arrays["steps"].cumsum(dtype=np.int64), WIDTH)
            pieces = np.split(ids.astype(np.int32), np.flatnonzero(np.diff(rows)) + 1)
            articles = [
                Grams(p, title, text, KEPT)
                for p, (title, text) in zip(pieces, arrays["chars"].tolist(), strict=True)
            ]
        return cls(articles[:BACKGROUND], articles[BACKGROUND:])


def false_alarms(
    text_stage: Linear, columns: Floats, likeness: Floats, caution: float, limits: Thresholds
) -> float:
    """The share of articles flagged, had each the worst text score that still gets no warning.

    Strangers who share an article cannot add to this, since they never count towards a flag.
    """
    content = np.full(len(likeness), limits.clear)
    corrected = text_stage(np.column_stack([content, columns]), content)
    terms = after_wording(content, corrected, likeness, caution) - content
    case = Case(Evidence(text="word " * ENOUGH_WORDS), TextScore(limits.clear, False, []), limits, {})
    verdicts = [verdict_of(Balance(case, {"wording": limits.clear + term})) for term in terms.tolist()]
    return verdicts.count("likely_false") / len(verdicts)


def guard_alarms(model: LocalModel, guard: Sequence[Grams], limits: Thresholds) -> float:
    columns, likeness = model.wording.read(guard, model.headlines)
    return false_alarms(model.text_stage, columns, likeness, model.blend.caution.item(), limits)


def mainstream_stories(web: Path) -> list[Story]:
    """Every readable mainstream article, in a fixed order that favours small sites; the shipped ones lead."""
    by_site = defaultdict(list)
    for name in MAINSTREAM_CORPORA:
        for story in Corpus(web / name).stories():
            if story.label == "real" and story.title and not why_unreadable(story.title, story.text):
                by_site[name, story.site].append(story)
    random = np.random.default_rng(0)
    turns = [
        ((turn + random.random()) / len(stories) ** 0.5, stories[at])
        for stories in by_site.values()
        for turn, at in enumerate(random.permutation(len(stories)))
    ]
    return list({story.title: story for _, story in sorted(turns, key=lambda pair: pair[0])}.values())


def build(web: Path) -> None:
    stories = mainstream_stories(web)[: BACKGROUND + GUARD]
    random = np.random.default_rng(0)
    articles = [
        article_grams(Evidence(stories[at].title, stories[at].text))
        for at in random.permutation(len(stories))
    ]
    places = [
        row * WIDTH + a.ids[random.random(len(a.ids)) < KEPT].astype(np.int64)
        for row, a in enumerate(articles)
    ]
    steps = np.diff(np.concatenate(places), prepend=0).astype(np.uint32)
    np.savez_compressed(FILE, steps=steps, chars=[(a.title_chars, a.text_chars) for a in articles])


if __name__ == "__main__":
    build(Path(sys.argv[1]))
