"""Calibration and thresholds, from scores that each article got from models that never read its publisher."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression

from ml.text.calibration import Calibration, count_words
from ml.text.ngrams import Floats
from ml.text.training.examples import Example, Rows

# Shares of mainstream articles, each well inside its limit (1%, 85% and 0.5%) to allow for other sites.
_FLAGGED, _CLEARED, _CALLED_SATIRE = 0.0065, 0.877, 0.0035
_BAND_START = (0.74, 0.80)
_SATIRE_GATE = 0.92
_BAND_END = (2.5, 3.5)  # log-odds
LARGE_SITE, HIGH_SITE_RATE, _MOST_HIGH_SITES = 100, 0.03, 2


class Facts:
    """What is known of each example, as arrays."""

    def __init__(self, examples: Sequence[Example]) -> None:
        self.corpus = np.array([example.corpus for example in examples])
        self.publisher = np.array([example.publisher for example in examples])
        self.fake = np.array([example.label == "fake" for example in examples])
        self.satire = np.array([example.label == "satire" for example in examples])
        self.mainstream = np.array([example.mainstream for example in examples])
        self.news = np.array([example.teaches_falsehood for example in examples])
        self.words = np.array([count_words(example.lines) for example in examples], float)

    def large_sites(self, among: Rows | bool = True) -> dict[str, Rows]:
        names, sizes = np.unique(self.publisher[self.mainstream & among], return_counts=True)
        return {str(name): self.mainstream & (self.publisher == name) for name in names[sizes >= LARGE_SITE]}


@dataclass(frozen=True, slots=True)
class Draw:
    """Raw scores from one dealing of the publishers into folds."""

    folds: NDArray[np.int64]
    ngrams: Floats
    satire: Floats
    encoder: Floats  # a column for false news and one for satire; NaN where it was not asked

    def log_odds(self, calibration: Calibration, words: Floats) -> Floats:
        return calibration.for_length(self.second_opinion(calibration), words)

    def second_opinion(self, calibration: Calibration) -> Floats:
        first = calibration.first_opinion(self.ngrams)
        false = self.encoder[:, 0]
        return np.where(np.isnan(false), first, calibration.second_opinion(first, false))

    def satire_score(self, calibration: Calibration) -> Floats:
        return calibration.satire_score(self.satire, np.nan_to_num(self.encoder[:, 1]))

    def is_satire(self, calibration: Calibration, words: Floats) -> Rows:
        return calibration.is_satire(self.satire_score(calibration), words)

    def for_encoder(self, calibration: Calibration) -> Rows:
        doubt = calibration.doubt(calibration.first_opinion(self.ngrams))
        return (doubt > 0) | (self.satire > calibration.satire_gate)


def calibrate(facts: Facts, draws: Sequence[Draw]) -> Calibration:
    """Probabilities take the corpora's own share of false news as their prior."""
    ngrams = np.concatenate([draw.ngrams for draw in draws])
    ngram_satire = np.concatenate([draw.satire for draw in draws])
    encoder, encoder_satire = np.concatenate([draw.encoder for draw in draws]).T
    fake, satire, news, mainstream = (
        np.tile(rows, len(draws)) for rows in (facts.fake, facts.satire, facts.news, facts.mainstream)
    )
    scale, offset = _logistic([ngrams[news]], fake[news])
    first = scale * ngrams + offset
    start, full = np.quantile(first[mainstream], _BAND_START)
    band = (float(start), float(full), *(float(max(full, 0) + end) for end in _BAND_END))
    gate = float(np.quantile(ngram_satire[mainstream], _SATIRE_GATE))
    calibration = Calibration(scale, offset, (band[0], band[1], band[2], band[3]), (0, 0, 0), gate)
    asked = news & ~np.isnan(encoder) & (calibration.doubt(first) > 0)
    if asked.any():
        of_encoder, of_first, shift = _logistic([encoder[asked], first[asked]], fake[asked])
        calibration = replace(calibration, correction=(of_encoder, of_first - 1, shift))
    asked = (satire | mainstream) & ~np.isnan(encoder_satire) & (ngram_satire > gate)
    if asked.any():
        of_encoder, of_ngrams, _ = _logistic([encoder_satire[asked], ngram_satire[asked]], satire[asked])
        calibration = replace(calibration, satire_weight=of_encoder / max(of_ngrams, abs(of_encoder) / 4))
    return with_thresholds(calibration, facts, draws, facts.mainstream)


def with_thresholds(
    calibration: Calibration, facts: Facts, draws: Sequence[Draw], among: Rows
) -> Calibration:
    """Thresholds that hold on these mainstream articles in the mean over the draws."""
    clear = float(np.quantile([draw.second_opinion(calibration)[among] for draw in draws], _CLEARED))
    satire = float(
        np.quantile(
            [draw.satire_score(calibration)[among] for draw in draws], 1 - _CALLED_SATIRE, method="higher"
        )
    )
    calibration = replace(calibration, clear_threshold=clear, flag_threshold=clear, satire_threshold=satire)
    log_odds = np.array([draw.log_odds(calibration, facts.words) for draw in draws])
    sites = facts.large_sites(among).values()
    by_site = sorted(np.quantile(log_odds[:, site], 1 - HIGH_SITE_RATE, method="higher") for site in sites)
    overall = np.quantile(log_odds[:, among], 1 - _FLAGGED)
    # At zero a flagged article is at least as likely to be false as not.
    return replace(calibration, flag_threshold=float(max(0, overall, *by_site[:-_MOST_HIGH_SITES])))


def _logistic(columns: list[Floats], positive: Rows) -> list[float]:
    """A weight for each column, then the offset."""
    model = LogisticRegression(C=10).fit(np.column_stack(columns), positive)
    return [*map(float, model.coef_[0]), float(model.intercept_[0])]
