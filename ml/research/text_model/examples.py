"""Training articles, with what kind of writing each is, its weight and its fold."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from ml.corpora.story import Story
from ml.inputs.normalise import clean_text
from ml.text.ngrams import Floats, Places
from ml.text.prose import read_prose, words_of_prose

Rows = NDArray[np.bool_]

MAINSTREAM_CORPORA = ("mainstream_2024_2026", "allsides", "health_stories", "bbc_2005", "recovery")
# Sound writing that is not a news report.
GENRE_CORPORA = (
    "lifestyle",
    "columns",
    "congress_press",
    "think_tanks",
    "un_debate",
    "factchecks",
    "freshwiki",
)
# Gossip and crowd-written pairs are another task, and the 2017 hoaxes are mostly one parody site.
_NOT_ABOUT_FALSE_NEWS = ("celebrity", "fakenewsamt", "hoax_sites_2017")
_SAME_PUBLISHER = {
    "bbc.co.uk": "bbc.com",
    "foxbusiness.com": "foxnews.com",
    "politi.co": "politico.com",
    "abcn.ws": "go.com",
    "presstv.ir": "presstv.com",
    "senate.gov": "house.gov",
}
_SMALL_SOURCE = 30


def tokens_in(title: str, text: str) -> list[str]:
    return [token for line in read_prose(title, text) for token in line.tokens]


class Examples:
    """Stories as columns. A source is one publisher's rows of one label in one corpus."""

    def __init__(self, stories: Sequence[Story]) -> None:
        self.stories = stories
        self.texts: list[str] = []
        self.words = np.zeros(len(stories))
        for at, story in enumerate(stories):
            lines = read_prose(clean_text(story.title), clean_text(story.text))
            self.texts.append(" ".join(token for line in lines for token in line.tokens))
            self.words[at] = words_of_prose(lines)
        self.corpus = np.array([story.corpus for story in stories])
        self.publisher = np.array([_SAME_PUBLISHER.get(s.site or "", s.site) or s.corpus for s in stories])
        self.year = np.array([int(re.findall(r"^\d{4}|$", s.published or "")[0] or 0) for s in stories])
        label = np.array([story.label for story in stories])
        self.fake, self.real, self.satire = label == "fake", label == "real", label == "satire"
        self.mainstream = self.real & self.of(*MAINSTREAM_CORPORA)
        self.genres = self.real & self.of(*GENRE_CORPORA)
        self.news = ~self.satire & ~self.of(*_NOT_ABOUT_FALSE_NEWS)
        self._source = np.unique(self.corpus + " " + self.publisher + " " + label, return_inverse=True)[1]
        self.sampled = self._first_of_each_source(
            np.select([self.satire, self.fake | self.genres], [700, 400], 200)
        )

    def of(self, *corpora: str) -> Rows:
        return np.isin(self.corpus, corpora)

    def _first_of_each_source(self, most: Places) -> Rows:
        """A site's thousandth article teaches little more than its habits."""
        taken: Counter[int] = Counter()
        sampled = np.zeros(len(most), bool)
        readable = [at for at, text in enumerate(self.texts) if any(map(str.isalnum, text))]
        for at in sorted(readable, key=lambda at: crc32(self.stories[at].id.encode())):
            taken[self._source[at]] += 1
            sampled[at] = taken[self._source[at]] <= most[at]
        return sampled

    def weights(
        self, places: Places, positive: Rows, boosts: Mapping[str, float], evening: float = 0.5
    ) -> Floats:
        """Half of the weight for each side. A source counts by the root of its size, times its boost."""
        sources = self._source[places]
        weights = np.maximum(np.bincount(sources)[sources], _SMALL_SOURCE) ** -evening
        weights *= [boosts.get(corpus, 1) for corpus in self.corpus[places]]
        for side in (positive, ~positive):
            weights[side] /= 2 * weights[side].sum()
        return np.asarray(weights)

    def folds(self, count: int, seed: int) -> Places:
        """Whole publishers, dealt so that each fold gets its share of each kind of writing."""
        sizes = Counter(self.publisher.tolist())
        traits = np.column_stack([self.fake, self.satire, self.genres, self.of("recovery"), self.of("ppn")])
        kinds = {name: tuple(traits[self.publisher == name].mean(0) > 0.5) for name in sizes}
        loads = {kind: np.zeros(count) for kind in kinds.values()}
        random, folds = np.random.default_rng(seed), {}
        for publisher in sorted(sorted(sizes), key=lambda name: -sizes[name] * random.uniform(0.3, 1.7)):
            load = loads[kinds[publisher]]
            folds[publisher] = int(random.choice(np.flatnonzero(load == load.min())))
            load[folds[publisher]] += sizes[publisher]
        return np.array([folds[publisher] for publisher in self.publisher])
