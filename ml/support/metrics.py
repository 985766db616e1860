"""Figures from labels and probabilities. Fake is the positive class; an unscored row counts as wrong."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from sklearn.metrics import roc_auc_score

Floats = NDArray[np.float64]
Labels = NDArray[np.bool_]
METRICS = {"accuracy": "Accuracy", "precision": "Precision", "recall": "Recall", "f1": "F1", "auc": "AUC"}
RESAMPLES = 500
MIN_GROUPS = 20
BINS = 10


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


class Bin(NamedTuple):
    articles: int
    predicted: float
    observed: float


def _filled(fake: Labels, probability: Floats) -> Floats:
    return np.where(np.isnan(probability), ~fake, probability)


def _ratio(part: float, whole: float) -> float:
    return float(part / whole) if whole else float("nan")


def confusion(fake: Labels, probability: Floats, weights: Floats | None = None) -> Floats:
    """Rows are the label and columns the prediction, real first."""
    cells = 2 * fake + (_filled(fake, probability) >= 0.5)
    return np.bincount(cells, weights, minlength=4).reshape(2, 2).astype(float)


def scores(fake: Labels, probability: Floats, weights: Floats | None = None) -> dict[str, float]:
    weights = np.ones(len(fake)) if weights is None else weights
    (cleared, false_alarms), (missed, caught) = confusion(fake, probability, weights)
    both_labels = missed + caught and cleared + false_alarms
    return {
        "accuracy": _ratio(cleared + caught, weights.sum()),
        "precision": _ratio(caught, caught + false_alarms),
        "recall": _ratio(caught, caught + missed),
        "f1": _ratio(2 * caught, 2 * caught + false_alarms + missed),
        "auc": float(
            roc_auc_score(fake, _filled(fake, probability), sample_weight=weights) if both_labels else "nan"
        ),
    }


def estimates(fake: Labels, probability: Floats, groups: Sequence[str], seed: int = 0) -> dict[str, Estimate]:
    """Scores with 95% bootstrap intervals, over stories, or over articles where the stories are few."""
    names, member = np.unique(groups, return_inverse=True)
    if len(names) < MIN_GROUPS:
        member = np.arange(len(fake))
    count = int(member.max()) + 1
    draws = np.random.default_rng(seed).multinomial(count, np.full(count, 1 / count), RESAMPLES)
    resampled = [scores(fake, probability, draw[member].astype(float)) for draw in draws]
    result = {}
    for name, value in scores(fake, probability).items():
        defined = [draw[name] for draw in resampled if not np.isnan(draw[name])] or [value]
        result[name] = Estimate(value, *map(float, np.percentile(defined, [2.5, 97.5])))
    return result


def calibration(fake: Labels, probability: Floats) -> list[Bin]:
    probability = _filled(fake, probability)
    place = np.minimum((probability * BINS).astype(int), BINS - 1)
    members = [place == number for number in np.unique(place)]
    return [Bin(int(m.sum()), float(probability[m].mean()), float(fake[m].mean())) for m in members]


def calibration_error(fake: Labels, probability: Floats) -> float:
    """Expected calibration error, over ten bins of equal width."""
    return sum(b.articles * abs(b.predicted - b.observed) for b in calibration(fake, probability)) / len(fake)
