"""From the classifiers' raw scores to log-odds and thresholds. Training and serving both use this."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ml.text.ngrams import Floats

# The columns of raw scores. The first two set any false news, and hoaxes, against sound writing.
# The last two set satire against all else, and against false news.
FALSE, SATIRE, SATIRE_NOT_HOAX = slice(0, 2), 2, 3

FEWEST_WORDS = 40  # below this, nothing is flagged or called satire
ENOUGH_WORDS = 100
_SURE = 4  # past these log-odds, more of the same wording adds little


@dataclass(frozen=True, slots=True)
class Calibration:
    """Its methods take one article's scores, or a row for each of many."""

    scales: tuple[float, float]
    offsets: tuple[float, float]
    flag_threshold: float = 0
    clear_threshold: float = 0
    satire_threshold: float = 0
    not_hoax_threshold: float = 0

    def by_kind(self, scores: Floats) -> Floats:
        return np.asarray(scores[..., FALSE] * self.scales + self.offsets)

    def log_odds(self, scores: Floats, words: Floats | int) -> Floats:
        """The odds of the kinds add up. A few words show little of a style, so they lean to "not sure"."""
        whole = np.logaddexp.reduce(self.by_kind(scores), axis=-1)
        whole = np.minimum(whole, _SURE) + np.log1p(np.maximum(whole - _SURE, 0))
        trust = np.clip(words, 1, ENOUGH_WORDS) / ENOUGH_WORDS
        drawn = self.clear_threshold + trust * (whole - self.clear_threshold)
        unsure = (self.clear_threshold + self.flag_threshold) / 2
        return np.asarray(np.where(np.less(words, FEWEST_WORDS), np.minimum(drawn, unsure), drawn))

    def slopes(self, scores: Floats) -> Floats:
        """How far one article's log-odds move with each of its two scores for false news."""
        kinds = self.by_kind(scores)
        return np.asarray(np.exp(kinds - np.logaddexp.reduce(kinds)) * self.scales)

    def is_satire(self, scores: Floats, words: Floats | int) -> NDArray[np.bool_]:
        """A wild hoax is as unlike the news as satire is, so satire must also be unlike a hoax."""
        unlike_news = scores[..., SATIRE] > self.satire_threshold
        unlike_hoax = scores[..., SATIRE_NOT_HOAX] > self.not_hoax_threshold
        return np.asarray(unlike_news & unlike_hoax & np.greater_equal(words, FEWEST_WORDS))
