"""What a text bears on: health, voting, money or public safety. It orders the work, and changes no verdict.

A linear model over the opening's words, so it is quick and needs no download. `ml.research.coverage.stake`
fits it to what the multilingual sentence encoder makes of real claims and headlines.
"""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any, get_args

import numpy as np
import safetensors.numpy
from numpy.typing import NDArray

from ml.claims.words import terms
from ml.schema.values import Stake

WEIGHTS = Path(__file__).with_name("stake.safetensors")
STAKES: tuple[Stake, ...] = get_args(Stake)
OPENING_CHARS = 300


def stakes_of(texts: Sequence[tuple[str, str]]) -> list[Stake | None]:
    """For each title and text."""
    return [_stake(opening_terms(title, text)) for title, text in texts]


def opening_terms(title: str, text: str) -> list[int]:
    return sorted(set(terms(f"{title[:OPENING_CHARS]}\n{text[:OPENING_CHARS]}")))


def _stake(held: list[int]) -> Stake | None:
    model = _model()
    rows = np.minimum(model["terms"].searchsorted(held), len(model["terms"]) - 1)
    rows = rows[model["terms"][rows] == held]
    # Each stake's log-odds against having none.
    odds = model["weights"][rows].sum(axis=0, dtype=np.float32) / np.sqrt(max(len(held), 1)) + model["bias"]
    return STAKES[odds.argmax()] if np.exp(odds).sum() > 1 else None


@cache
def _model() -> dict[str, NDArray[Any]]:
    return safetensors.numpy.load_file(WEIGHTS)
