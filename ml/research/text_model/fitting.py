"""Fitting the whole text model on some articles, and writing its folder."""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import save

from ml.research.text_model.calibrating import calibrate
from ml.research.text_model.examples import Examples, Rows
from ml.research.text_model.lessons import Lesson, lessons
from ml.research.text_model.linear import NgramSpace
from ml.research.text_model.words import WordVectors
from ml.support.errors import InputError
from ml.text.model import SETTINGS_FILE, WEIGHTS_FILE, ModelSettings
from ml.text.ngrams import Floats, Places
from ml.text.rhetoric import Rhetoric

FOLDS = 5


def _require_variety(examples: Examples, taught: Sequence[Lesson]) -> None:
    hoaxes = taught[1].rows & examples.fake
    for kind, rows in {
        "mainstream news": examples.mainstream,
        "false news": hoaxes,
        "satire": examples.satire,
    }.items():
        if (publishers := len(set(examples.publisher[rows]))) < FOLDS:
            raise InputError(
                f"The text model needs {kind} from at least {FOLDS} publishers, "
                f"and these corpora have {publishers}."
            )


class Fit:
    """Each draw deals the publishers into folds afresh, and scores every article without its own fold."""

    def __init__(
        self,
        examples: Examples,
        word_vectors: WordVectors,
        draws: int,
        progress: Callable[[str], None] = lambda message: None,
    ) -> None:
        self.examples, self.lessons = examples, lessons(examples)
        _require_variety(examples, self.lessons)
        progress("Counting n-grams")
        self.space = NgramSpace(examples, word_vectors)
        self.folds = [examples.folds(FOLDS, seed) for seed in range(draws)]
        scores = []
        for number, folds in enumerate(self.folds, 1):
            progress(f"Scoring unseen publishers: draw {number} of {draws}")
            scores.append(
                np.column_stack([self.unseen(lesson, folds, folds >= 0) for lesson in self.lessons])
            )
        self.scores = np.array(scores)
        self.calibration = calibrate(examples, self.scores)

    def unseen(self, lesson: Lesson, folds: Places, wanted: Rows) -> Floats:
        """The wanted rows' scores, each from a classifier fitted on the other folds."""
        scores = np.zeros(len(folds))
        for fold in np.unique(folds[wanted]):
            weights, bias = self.space.fit(lesson, folds != fold)
            scores[folds == fold] = self.space.matrix[folds == fold] @ weights.astype(np.float32) + bias
        return scores[wanted]

    def write(self, folder: Path, rhetoric: Rhetoric) -> None:
        space = self.space
        weights, biases = zip(*(space.fit(lesson, lesson.rows) for lesson in self.lessons), strict=True)
        arrays: dict[str, NDArray[np.generic]] = {
            "forms": space.lexicon.forms,
            "keys": space.vocabulary.keys,
            "idf": space.vocabulary.idf.astype(np.float16),
            "weights": np.column_stack(weights).astype(np.float16),
            "biases": np.array(biases),
            **rhetoric._asdict(),
        }
        stored = save({name: np.ascontiguousarray(array) for name, array in arrays.items()})
        settings = ModelSettings(name="", calibration=self.calibration, words=list(space.lexicon.words))
        settings.name = settings.name_with(stored)
        (folder / WEIGHTS_FILE).write_bytes(stored)
        (folder / SETTINGS_FILE).write_text(settings.model_dump_json(), "utf-8")
