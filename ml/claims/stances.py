"""What a text does with a claim: repeats it, denies it, mentions it, or has nothing to do with it."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from ml.claims.models.runtime import Models

Stance = Literal["repeats", "denies", "mentions", "unrelated"]

_SAME_SUBJECT = 0.5  # cosine


class Reading(NamedTuple):
    stance: Stance
    repeats: float  # each of these is from 0 to 1
    denies: float
    related: float


def read_stances(models: Models, pairs: Sequence[tuple[str, str]]) -> list[Reading]:
    """For each text and claim, in any two languages. A text is a passage of up to about a hundred words."""
    texts = list({text for pair in pairs for text in pair})
    vectors = dict(zip(texts, models.encode(texts), strict=True))
    odds = np.exp(models.entail(pairs).logits)
    readings = []
    for (text, claim), (repeats, _, denies) in zip(pairs, (odds.T / odds.sum(1)).T.tolist(), strict=True):
        related = max(float(vectors[text] @ vectors[claim]), 0.0)
        stance: Stance = "repeats" if repeats > 0.5 else "denies" if denies > 0.5 else "mentions"
        readings.append(
            Reading(stance if related >= _SAME_SUBJECT else "unrelated", repeats, denies, related)
        )
    return readings
