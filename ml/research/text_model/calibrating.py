"""Calibration and thresholds, from scores that each article got from models that never read its publisher."""

from dataclasses import replace

import numpy as np
from scipy.optimize import minimize

from ml.research.text_model.examples import GENRE_CORPORA, Examples, Rows
from ml.research.text_model.tasks import trusted
from ml.text.calibration import ENOUGH_WORDS, FEWEST_WORDS, SATIRE_NOT_HOAX, Calibration, satire_score
from ml.text.ngrams import WHOLE, Floats

PRIOR = 0.15  # the share of false news that the probabilities assume
_BOOSTS = dict.fromkeys(GENRE_CORPORA, 5.0) | {"ppn": 1.5, "pleyades": 0.1}
# The most that may get a banner: of mainstream news, of other sound writing, and of any one corpus of that.
_MAINSTREAM_BANNERS, _GENRE_BANNERS, _CORPUS_BANNERS = 0.009, 0.0195, 0.048
_SATIRE_SHARE = 0.42  # of each of those allowances
_HOAXES_EXCUSED = 0.009
_CLEARED = 0.85  # of all sound writing


def calibrate(examples: Examples, scores: Floats) -> Calibration:
    """`scores` has a row for each article in each draw."""
    places = np.flatnonzero(trusted(examples))
    fake, known = examples.fake[places], scores[:, places]
    weights = examples.weights(places, fake, _BOOSTS, evening=0.25) * np.where(fake, PRIOR, 1 - PRIOR)

    def with_numbers(numbers: Floats) -> Calibration:
        return Calibration((numbers[0], numbers[1]), (numbers[2], numbers[3]))

    def loss(numbers: Floats) -> float:
        calibration = with_numbers(numbers)
        log_odds = calibration.log_odds(calibration.by_kind(known), ENOUGH_WORDS)
        return float((np.logaddexp(0, np.where(fake, -log_odds, log_odds)) @ weights).sum())

    best = minimize(loss, [1, 1, -1, -1], bounds=[(0.1, 2)] * 2 + [(-6, 2)] * 2).x.tolist()
    return with_thresholds(with_numbers(best), examples, scores, examples.words > 0)


def with_thresholds(calibration: Calibration, examples: Examples, scores: Floats, among: Rows) -> Calibration:
    """Thresholds that hold on these articles, in the mean over the draws."""
    groups = [(examples.mainstream, _MAINSTREAM_BANNERS), (examples.genres, _GENRE_BANNERS)]
    groups += [(examples.of(corpus), _CORPUS_BANNERS) for corpus in GENRE_CORPORA]

    def lowest(values: Floats, share: float = 1) -> float:
        """The threshold that keeps every group within that share of its allowance."""
        return max(_passed_by(values[:, rows & among], share * most) for rows, most in groups)

    satire = np.where(examples.words >= FEWEST_WORDS, satire_score(scores), -np.inf)
    satire_threshold = max(lowest(satire, _SATIRE_SHARE), 0)
    not_hoax = np.where(satire > satire_threshold, scores[..., WHOLE, SATIRE_NOT_HOAX], -np.inf)
    sound = (examples.mainstream | examples.genres) & among
    kinds = calibration.by_kind(scores)
    clear = _passed_by(calibration.log_odds(kinds[:, sound], ENOUGH_WORDS), 1 - _CLEARED)
    calibration = replace(
        calibration,
        clear_threshold=clear,
        flag_threshold=clear,
        satire_threshold=satire_threshold,
        not_hoax_threshold=max(
            _passed_by(not_hoax[:, examples.fake & examples.news & among], _HOAXES_EXCUSED), 0
        ),
    )
    called = calibration.is_satire(scores, examples.words)
    flag = lowest(np.where(called, np.inf, calibration.log_odds(kinds, examples.words)))
    # At zero a flagged article is at least as likely to be false as not.
    return replace(calibration, flag_threshold=max(flag, 0))


def _passed_by(values: Floats, share: float) -> float:
    return float(np.quantile(values, 1 - share, method="higher")) if values.size else -np.inf
