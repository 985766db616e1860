"""What a recipe is: a way to fit on training stories and then score others."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ml.corpora.story import Story
from ml.research.evaluation.views import View
from ml.support.errors import InputError

Floats = NDArray[np.float64]
Columns = Mapping[str, Floats]
# Each story's probability of being fake (NaN if unscored), alone or as the column "probability".
Predictor = Callable[[Sequence[Story], View], ArrayLike | Mapping[str, ArrayLike]]
Option = int | float | str
Value = TypeVar("Value")

ANY_CORPUS = "*"  # for a published figure whose corpus the paper does not name


@dataclass
class Context:
    """What one fit may use besides its training stories."""

    cache: Path
    seed: int = 0
    options: Mapping[str, Any] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)  # whatever is appended shows in the report
    fold_memory: dict[Hashable, object] = field(default_factory=dict)

    def count(self, option: str) -> int:
        if self.options[option] < 1:
            raise InputError(f"{option} must be 1 or more.")
        return int(self.options[option])

    def shared(self, key: Hashable, compute: Callable[[], Value]) -> Value:
        """Work done once for all the recipes that run on this fold."""
        if key not in self.fold_memory:
            self.fold_memory[key] = compute()
        return cast(Value, self.fold_memory[key])


@dataclass(frozen=True)
class Recipe:
    """`fit` gets the training stories, and returns a function that scores stories without labels."""

    name: str  # for a built-in one: its module's name, alone or followed by a hyphen and more
    summary: str
    fit: Callable[[Sequence[Story], Context], Predictor]
    social: bool = False  # reads engagements, so is also asked about smaller windows
    whole_cascade: bool = False  # sees every engagement of a test story, unless --posts says otherwise
    trains_on_unscored: bool = False  # also gets satire, unlabelled rows and articles without a post
    split: str | None = None  # the split that its paper uses
    options: Mapping[str, Option] = field(default_factory=dict)  # defaults, which --set overrides
    published: Mapping[str, Mapping[str, float]] = field(default_factory=dict)  # corpus -> metric -> share
    figures: Callable[[Sequence[Story], Columns], Mapping[str, float]] | None = None
    depends_on: tuple[str, ...] = ()  # paths under ml/ that hold its code; with none, nothing is cached


def is_fake(stories: Sequence[Story]) -> NDArray[np.bool_]:
    return np.array([story.label == "fake" for story in stories], dtype=bool)
