"""What an article's words say, next to the operator's stories: its leaning, and how like theirs it is."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ml.retrained.arrays import Bools, Floats, Ints, log_ratio
from ml.retrained.grams import TITLE_WORDS, Grams, blocks_of, weigh

# The likenesses at which an article starts and ends up familiar. Most mainstream ones lie below.
FADE = np.array([0.9, 1.7])
_DOUBT = 0.7  # 67%: as far towards false as fitted terms may take what could be mainstream news
_SHARPNESS = np.array([1, 3, 8])[:, None]


class Headlines(NamedTuple):
    """The labelled headlines, indexed by n-gram, for finding those nearest to a new one."""

    starts: Ints
    stories: Ints
    values: Floats
    fake: Bools

    def votes(self, grams: Grams, values: Floats, allowed: Bools | None = None) -> Floats:
        """How near the nearest false and real headlines are, and how the near ones were labelled."""
        in_title = blocks_of(grams) == TITLE_WORDS
        ids = grams.ids[in_title]
        lengths = self.starts[ids + 1] - self.starts[ids]
        places = np.arange(lengths.sum()) + np.repeat(self.starts[ids] - lengths.cumsum() + lengths, lengths)
        products = self.values[places] * np.repeat(values[in_title], lengths)
        nearness = np.bincount(self.stories[places], products, len(self.fake))
        near = np.flatnonzero(nearness > 0 if allowed is None else (nearness > 0) & allowed)
        nearness, fake = nearness[near], self.fake[near]
        nearest = nearness[fake].max(initial=0), nearness[~fake].max(initial=0)
        votes = (nearness / max(*nearest, 1e-9)) ** _SHARPNESS
        return np.array([*nearest, *log_ratio(votes @ fake, votes @ ~fake, 0.1)])


class Wording(NamedTuple):
    rarity: Floats
    leaning: Floats  # towards false
    # Away from mainstream news. For a bare title, then for a whole article: towards all the operator's
    # stories, and towards the false ones, which stand out more.
    likeness: Floats
    likeness_offset: Floats

    def read(self, articles: Sequence[Grams], headlines: Headlines) -> tuple[Floats, Floats]:
        """Each article's columns, and its two likenesses."""
        columns, likeness = [], []
        for grams in articles:
            values = weigh(grams, self.rarity)
            columns.append(
                text_columns(grams, float(values @ self.leaning[grams.ids]), headlines.votes(grams, values))
            )
            kind = int(grams.text_chars > 0)
            likeness.append(self.likeness[kind][:, grams.ids] @ values + self.likeness_offset[kind])
        return np.array(columns), np.array(likeness)


def familiarity(likeness: Floats) -> Floats:
    return np.asarray(np.interp(likeness.max(1), FADE, [0, 1]))


def within_doubt(total: Floats, cautious: Floats) -> Floats:
    """The log-odds, except that only their cautious value may take an article past mere doubt."""
    limited: Floats = np.minimum(total, np.maximum(cautious, _DOUBT))
    return limited


def after_wording(content: Floats, corrected: Floats, likeness: Floats, caution: float) -> Floats:
    """The log-odds with the faded correction.

    To come near a flag, an article must be like all the operator's stories, and more so by `caution`.
    """
    step = corrected - content
    cautious = content + familiarity(likeness[:, :1] - caution) * step
    return within_doubt(content + familiarity(likeness) * step, cautious)


def text_columns(grams: Grams, leaning: float, votes: Floats) -> list[float]:
    has_body = grams.text_chars > 0
    return [leaning, has_body, np.log1p(grams.text_chars), np.log1p(grams.title_chars), *votes]
