"""What a model earned on held-out stories, and whether one set of figures is clearly worse than another."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from ml.retrained.arrays import Bools, Floats

Figures = Mapping[str, Any]

_MARGIN = 0.01
_DEVIATIONS = 2.0
_MIN_OF_EACH_LABEL = 3
_METRICS = {"auc": "AUC", "accuracy": "accuracy"}


def measure(fake: Bools, probability: Floats) -> dict[str, float] | None:
    """None where one label is too rare for the figures to mean anything."""
    fakes, reals = probability[fake], np.sort(probability[~fake])
    if min(len(fakes), len(reals)) < _MIN_OF_EACH_LABEL:
        return None
    outranked = (np.searchsorted(reals, fakes, "left") + np.searchsorted(reals, fakes, "right")) / 2
    figures = {"accuracy": ((probability >= 0.5) == fake).mean(), "auc": outranked.mean() / len(reals)}
    return {"stories": len(fake), "fake": len(fakes)} | {k: round(float(v), 4) for k, v in figures.items()}


def _variance(figures: Figures, metric: str) -> float:
    """Of a proportion; for the AUC, a bound that rests on the rarer label."""
    stories, fake = figures["stories"], figures["fake"]
    count = stories if metric == "accuracy" else min(fake, stories - fake)
    return float(figures[metric] * (1 - figures[metric]) / count)


def shortfall(candidate: Figures, other: Figures, same_stories: bool) -> str | None:
    """The figure on which the candidate is worse than chance can explain, in words."""
    for metric, name in _METRICS.items():
        variance = _variance(candidate, metric) + _variance(other, metric)
        # Errors on the same stories go together, so their difference varies less.
        if other[metric] - candidate[metric] > _MARGIN + _DEVIATIONS * (variance / (1 + same_stories)) ** 0.5:
            return f"{name} {candidate[metric]:.3f} against {other[metric]:.3f}"
    return None
