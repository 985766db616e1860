"""From the two models' raw scores to log-odds and thresholds. Training and serving both use this."""

from dataclasses import dataclass
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from ml.text.ngrams import Floats

Scores = TypeVar("Scores", float, Floats)

FEWEST_WORDS = 40  # below this, nothing is flagged or called satire
ENOUGH_WORDS = 100


class Opinion(NamedTuple):
    """The encoder's raw scores for one article."""

    false: float
    satire: float
    pulls: Floats  # each sentence's share of `false`


@dataclass(frozen=True, slots=True)
class Calibration:
    ngram_scale: float
    ngram_offset: float
    # The encoder's say fades in between the first two log-odds and out between the last two.
    band: tuple[float, float, float, float]
    # Its correction: these times its score, the n-grams' log-odds, and one.
    correction: tuple[float, float, float]
    # Below this n-gram score nothing is satire. Above it, the encoder's score is added with this weight.
    satire_gate: float
    satire_weight: float = 0
    flag_threshold: float = 0
    clear_threshold: float = 0
    satire_threshold: float = 0

    def first_opinion(self, ngram_score: Scores) -> Scores:
        return self.ngram_scale * ngram_score + self.ngram_offset

    def doubt(self, first: Floats | float) -> Floats:
        """From 0, where the n-grams settle the article, to 1."""
        return np.asarray(np.interp(first, self.band, (0, 1, 1, 0)))

    def asks_encoder(self, first: float, ngram_satire: float) -> bool:
        about_news = self.correction[0] != 0 and self.band[0] < first < self.band[-1]
        return about_news or (self.satire_weight != 0 and ngram_satire > self.satire_gate)

    def second_opinion(self, first: Scores, encoder_score: Scores) -> Floats:
        of_encoder, of_first, offset = self.correction
        return first + self.doubt(first) * (of_encoder * encoder_score + of_first * first + offset)

    def sentence_weights(self, first: float, ngram_pulls: Floats, encoder_pulls: Floats) -> Floats:
        of_encoder, of_first, _ = self.correction
        return ngram_pulls + self.doubt(first) * (of_encoder * encoder_pulls + of_first * ngram_pulls)

    def for_length(self, log_odds: Floats, words: Floats | int) -> Floats:
        """A few words show little of a style, so a short text is drawn toward "not sure"."""
        trust = np.minimum(np.divide(words, ENOUGH_WORDS), 1)
        drawn = self.clear_threshold + trust * (log_odds - self.clear_threshold)
        unsure = (self.clear_threshold + self.flag_threshold) / 2
        return np.where(np.less(words, FEWEST_WORDS), np.minimum(drawn, unsure), drawn)

    def satire_score(self, ngram_satire: Scores, encoder_satire: Scores) -> Floats:
        both = ngram_satire + self.satire_weight * encoder_satire
        return np.where(np.greater(ngram_satire, self.satire_gate), both, -np.inf)

    def is_satire(self, satire_score: Scores, words: Floats | int) -> NDArray[np.bool_]:
        return np.asarray(
            np.greater(satire_score, self.satire_threshold) & np.greater_equal(words, FEWEST_WORDS)
        )


def count_words(lines: list[str]) -> int:
    return sum(line.count(" ") + 1 for line in lines)
