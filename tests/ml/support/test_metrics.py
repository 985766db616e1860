import numpy as np
import pytest
from sklearn import metrics as reference

from ml.support.metrics import calibration_error, confusion, estimates, scores


@pytest.mark.parametrize("seed", range(5))
def test_scores_agree_with_scikit_learn_under_ties_and_weights(seed):
    chooser = np.random.default_rng(seed)
    fake, probability = chooser.random(80) < 0.4, chooser.random(80).round(1)
    weights, called = chooser.integers(0, 4, 80).astype(float), probability >= 0.5
    expected = {
        name: getattr(reference, f"{name}_score")(fake, called, sample_weight=weights)
        for name in ("accuracy", "precision", "recall", "f1")
    }
    expected["auc"] = reference.roc_auc_score(fake, probability, sample_weight=weights)
    assert scores(fake, probability, weights) == pytest.approx(expected)


def test_an_unscored_row_is_wrong():
    matrix = confusion(np.array([True, False, True]), np.array([np.nan, np.nan, 0.5]))
    assert matrix.tolist() == [[0, 1], [1, 1]]


def test_calibration_error_is_the_weighted_gap():
    fake = np.array([True, False, False, False, True, True])
    assert calibration_error(fake, np.array([0.25] * 4 + [0.7] * 2)) == pytest.approx(0.1)


def test_copies_of_a_story_do_not_narrow_the_interval():
    chooser = np.random.default_rng(0)
    fake, probability = np.tile(chooser.random(40) < 0.5, 9), np.tile(chooser.random(40), 9)
    grouped = estimates(fake, probability, [str(n % 40) for n in range(360)])["accuracy"]
    apart = estimates(fake, probability, [str(n) for n in range(360)])["accuracy"]
    assert grouped.low < grouped.value < grouped.high
    assert grouped.high - grouped.low > 2 * (apart.high - apart.low)
