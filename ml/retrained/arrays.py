"""Array types, and the arithmetic that several parts share."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating]
Ints = NDArray[np.integer]
Bools = NDArray[np.bool_]


def sigmoid(values: Floats) -> Floats:
    chance: Floats = (1 + np.tanh(values / 2)) / 2
    return chance


def log_ratio(fake: Floats, real: Floats, prior: float = 0.5) -> Floats:
    return np.log((fake + prior) / (real + prior))


def masked_mean(values: Floats, mask: Bools) -> Floats:
    """Over the second axis of [stories, places, columns]; zero where nothing is present."""
    mean: Floats = (values * mask[..., None]).sum(1) / np.maximum(mask.sum(1), 1)[:, None]
    return mean


def masked_spread(values: Floats, mask: Bools) -> Floats:
    """Each column's mean, least, median and greatest value, side by side."""
    ordered = np.sort(np.where(mask[..., None], values, np.inf), axis=1)
    count = mask.sum(1)
    last = np.maximum(count - 1, 0)
    rows = np.arange(len(values))
    picks = np.hstack([ordered[:, 0], ordered[rows, last // 2], ordered[rows, last]])
    return np.hstack([masked_mean(values, mask), np.where(count[:, None] > 0, picks, 0)])
