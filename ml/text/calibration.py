"""From the classifiers' raw scores to log-odds and thresholds. Training and serving both use this."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ml.text.ngrams import FIRST_PART, OPENING, WHOLE, Floats

# Raw scores have a row for each part of the text that is read, and a column for each of these classifiers.
ANY_FALSE = 0  # false news of every kind, sober propaganda included, against sound writing
HOAX = 1  # hoaxes and rants against sound writing
HOAX_OPENING = 2  # the same, learned from headlines and openings alone
SATIRE = 3  # satire against all else
SATIRE_NOT_HOAX = 4

FEWEST_WORDS = 40  # below this, nothing is flagged or called satire
ENOUGH_WORDS = 100
_SURE = 4  # past these log-odds, more of the same wording adds little
# Opinion and writing about war resemble sober propaganda, so that alone gives no more than "not sure".
_MOST_FOR_PROPAGANDA = -0.5
_OPENING_WEIGHT = 0.25
# The most that later text adds to a raw score. It may be a reader's comment, a letter or the next story.
_MOST_AFTER_OPENING, _MOST_AFTER_FIRST_PART, _MOST_AFTER_ROUGH_OPENING = 0.6, 1.0, 2.0


def false_news_scores(scores: Floats) -> Floats:
    """Raw scores for false news of any kind and for a hoax, on the last axis."""
    opening = scores[..., OPENING, HOAX_OPENING]
    hoax = (1 - _OPENING_WEIGHT) * scores[..., WHOLE, HOAX] + _OPENING_WEIGHT * opening
    most = np.minimum(opening + _MOST_AFTER_OPENING, scores[..., FIRST_PART, HOAX] + _MOST_AFTER_FIRST_PART)
    return np.stack([_held_to_opening(scores, ANY_FALSE), np.minimum(hoax, most)], axis=-1)


def satire_score(scores: Floats) -> Floats:
    return _held_to_opening(scores, SATIRE)


def _held_to_opening(scores: Floats, classifier: int) -> Floats:
    """A classifier that learned from whole articles reads an opening only roughly."""
    most = scores[..., OPENING, classifier] + _MOST_AFTER_ROUGH_OPENING
    return np.asarray(np.minimum(scores[..., WHOLE, classifier], most))


@dataclass(frozen=True, slots=True)
class Calibration:
    """Its methods take one article's scores, or those of many on leading axes."""

    scales: tuple[float, float]
    offsets: tuple[float, float]
    flag_threshold: float = 0
    clear_threshold: float = 0
    satire_threshold: float = 0
    not_hoax_threshold: float = 0

    def by_kind(self, scores: Floats) -> Floats:
        """Log-odds as `ANY_FALSE` and as `HOAX`, on the last axis."""
        kinds = false_news_scores(scores) * self.scales + self.offsets
        kinds[..., ANY_FALSE] = -np.logaddexp(-kinds[..., ANY_FALSE], -_MOST_FOR_PROPAGANDA)  # a soft minimum
        return np.asarray(kinds)

    def log_odds(self, kinds: Floats, words: Floats | int) -> Floats:
        """Those of the likelier kind. A few words show little of a style, so they lean to "not sure"."""
        whole = kinds.max(axis=-1)
        whole = np.minimum(whole, _SURE) + np.log1p(np.maximum(whole - _SURE, 0))
        trust = np.minimum(np.maximum(words, 1), ENOUGH_WORDS) / ENOUGH_WORDS
        drawn = self.clear_threshold + trust * (whole - self.clear_threshold)
        unsure = (self.clear_threshold + self.flag_threshold) / 2
        return np.asarray(np.where(np.less(words, FEWEST_WORDS), np.minimum(drawn, unsure), drawn))

    def is_satire(self, scores: Floats, words: Floats | int) -> NDArray[np.bool_]:
        """A wild hoax is as unlike the news as satire is, so satire must also be unlike a hoax."""
        unlike_news = satire_score(scores) > self.satire_threshold
        unlike_hoax = scores[..., WHOLE, SATIRE_NOT_HOAX] > self.not_hoax_threshold
        return np.asarray(unlike_news & unlike_hoax & np.greater_equal(words, FEWEST_WORDS))
