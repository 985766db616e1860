"""Fitting the whole text model on some articles, and writing its folder."""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import save
from scipy import sparse

from ml.research.text_model.calibrating import calibrate
from ml.research.text_model.examples import Examples, Rows
from ml.research.text_model.linear import NgramSpace
from ml.research.text_model.tasks import Task, tasks
from ml.research.text_model.words import WordVectors, build_lexicon
from ml.support.errors import InputError
from ml.text.calibration import HOAX
from ml.text.model import SETTINGS_FILE, WEIGHTS_FILE, ModelSettings
from ml.text.ngrams import PARTS, Floats, Lexicon, Places
from ml.text.rhetoric import Rhetoric

FOLDS = 5

ByFold = dict[int, tuple[Floats, float]]  # the weights and bias that were fitted without each fold


def unseen_scores(classifiers: ByFold, matrices: Sequence[sparse.csr_matrix], folds: Places) -> Floats:
    """[articles, parts], each from the classifier that left out the article's fold."""
    scores = np.zeros((len(folds), len(PARTS)))
    for fold, (weights, bias) in classifiers.items():
        for part, matrix in enumerate(matrices):
            scores[folds == fold, part] = matrix[folds == fold] @ weights.astype(np.float32) + bias
    return scores


def _require_variety(examples: Examples, hoax_task: Task) -> None:
    hoaxes = hoax_task.rows & examples.fake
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
        lexicon: Lexicon | None = None,
    ) -> None:
        self.examples, self.tasks = examples, tasks(examples)
        _require_variety(examples, self.tasks[HOAX])
        progress("Counting n-grams")
        passages = np.max(np.broadcast_arrays(*(task.passages for task in self.tasks)), axis=0)
        self.space = NgramSpace(examples, lexicon or build_lexicon(examples), word_vectors, passages)
        self.folds = [examples.folds(FOLDS, seed) for seed in range(draws)]
        self.classifiers: list[ByFold] = []  # of the first draw, for scoring edited articles
        scores = []
        for number, folds in enumerate(self.folds, 1):
            progress(f"Scoring unseen publishers: draw {number} of {draws}")
            fitted = [self.by_fold(task, folds) for task in self.tasks]
            scores.append(
                np.stack([unseen_scores(own, self.space.matrices, folds) for own in fitted], axis=-1)
            )
            self.classifiers = self.classifiers or fitted
        self.scores = np.array(scores)  # [draws, articles, parts, tasks]
        self.calibration = calibrate(examples, self.scores)

    def by_fold(self, task: Task, folds: Places, wanted: Rows | slice = slice(None)) -> ByFold:
        return {int(fold): self.space.fit(task, folds != fold) for fold in np.unique(folds[wanted])}

    def write(self, folder: Path, rhetoric: Rhetoric) -> None:
        space = self.space
        weights, biases = zip(*(space.fit(task, task.rows) for task in self.tasks), strict=True)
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
