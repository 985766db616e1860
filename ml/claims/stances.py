"""What a text does with a claim. Claims, groups, copies and news reports all ask here."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from ml.claims.classifiers import softmax
from ml.claims.models.runtime import Models

Stance = Literal["repeats", "denies", "mentions", "unrelated"]


class Reading(NamedTuple):
    """The probability of each of the stance model's labels. `ml/research/claims/STANCES.md` defines them."""

    asserts: float
    relays: float  # "Report: …", "I heard that…"
    asks: float
    discusses: float
    denies: float
    partial: float  # the same story, without the claim
    unrelated: float

    @property
    def repeats(self) -> float:
        """Whoever forwards a rumour, or asks about it, wants its check as much as one who states it."""
        return self.asserts + self.relays + self.asks

    @property
    def stance(self) -> Stance:
        chances: dict[Stance, float] = {
            "repeats": self.repeats,
            "denies": self.denies,
            "mentions": self.discusses + self.partial,
            "unrelated": self.unrelated,
        }
        return max(chances, key=chances.__getitem__)


def read_stances(models: Models, pairs: Sequence[tuple[str, str]]) -> list[Reading]:
    """For each text and claim, in any two languages. About a hundred words of a text are read."""
    return list(map(Reading._make, softmax(models.stance_logits(pairs)).tolist())) if pairs else []
