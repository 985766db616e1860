"""The small classifiers that stand on the encoder. `ml.research.claims` fits them."""

from functools import cache
from pathlib import Path
from typing import Any, Literal

import numpy as np
import safetensors.numpy

from ml.claims.models.runtime import Floats

WEIGHTS = Path(__file__).with_name("classifiers.safetensors")

Name = Literal["relevance", "topic", "rumour"]


def logits(name: Name, rows: Any) -> Floats:
    """A row of outputs for each row of features: a linear layer, after a hidden one if it has one."""
    weights, values = all_weights(), np.asarray(rows, np.float32)
    if (hidden := weights.get(f"{name}.hidden")) is not None:
        values = np.maximum(values @ hidden + weights[f"{name}.hidden_bias"], 0)
    outputs: Floats = values @ weights[f"{name}.output"] + weights[f"{name}.output_bias"]
    return outputs


def softmax(rows: Floats) -> Floats:
    odds = np.exp(rows - rows.max(axis=1, keepdims=True))
    shares: Floats = odds / odds.sum(axis=1, keepdims=True)
    return shares


@cache
def all_weights() -> dict[str, Floats]:
    return safetensors.numpy.load_file(WEIGHTS)
