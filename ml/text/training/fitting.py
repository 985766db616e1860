"""Fitting the whole text model on some articles, and writing its folder."""

import hashlib
import shutil
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import save

from ml.errors import InputError
from ml.text.model import ENCODER_FILE, NGRAMS_FILE, SETTINGS_FILE, TOKENIZER_FILE, ModelSettings
from ml.text.ngrams import Floats
from ml.text.training.calibrating import Draw, Facts, calibrate
from ml.text.training.examples import Example, Rows, publisher_folds
from ml.text.training.linear import Linear, NgramSpace
from ml.text.training.workshop import remembered

if TYPE_CHECKING:
    from ml.text.training.encoders import FoldEncoders

NGRAM_FOLDS = 5
ENCODER_STEPS = 600
_FEWEST_PUBLISHERS = 5


def require_variety(examples: Sequence[Example]) -> None:
    kinds = {
        "mainstream news": {e.publisher for e in examples if e.mainstream},
        "false news": {e.publisher for e in examples if e.label == "fake" and e.teaches_falsehood},
        "satire": {e.publisher for e in examples if e.label == "satire"},
    }
    for kind, publishers in kinds.items():
        if len(publishers) < _FEWEST_PUBLISHERS:
            raise InputError(
                f"The text model needs {kind} from at least {_FEWEST_PUBLISHERS} publishers, "
                f"and these corpora have {len(publishers)}."
            )


class Fit:
    """Without `encoders`, the n-grams settle every article."""

    def __init__(
        self,
        examples: Sequence[Example],
        encoders: "FoldEncoders | None",
        draws: int,
        work: Path,
        progress: Callable[[str], None] = lambda message: None,
    ) -> None:
        progress("Counting n-grams")
        self.space = NgramSpace(examples, encoders.word_vectors if encoders else None)
        self.facts, self.encoders = Facts(examples), encoders
        self.draws = []
        for seed in range(draws):
            progress(f"N-grams: draw {seed + 1} of {draws}")
            self.draws.append(
                self._draw(publisher_folds(examples, NGRAM_FOLDS, seed), work / f"ngrams-{seed}.json")
            )
        self.calibration = calibrate(self.facts, self.draws)
        if encoders:
            self.draws = [self.with_encoder(draw) for draw in self.draws]
            self.calibration = calibrate(self.facts, self.draws)

    def with_encoder(self, draw: Draw) -> Draw:
        if not self.encoders:
            return draw
        wanted = draw.for_encoder(self.calibration) & (self.space.sampled | ~self.facts.satire)
        return replace(draw, encoder=self.encoders.unseen_scores(wanted))

    def _draw(self, folds: NDArray[np.int64], checkpoint: Path) -> Draw:
        fits = self.space.false_news, self.space.satire
        scores = remembered(
            checkpoint, list[list[float]], lambda: [self.unseen(fit, folds).tolist() for fit in fits]
        )
        return Draw(folds, np.array(scores[0]), np.array(scores[1]), np.full((len(folds), 2), np.nan))

    def unseen(
        self, fit: Callable[[Rows], Linear], folds: NDArray[np.int64], allowed: Rows | bool = True
    ) -> Floats:
        """Each fold's scores, from a model fitted on the allowed rows of the others."""
        scores = np.zeros(len(folds))
        for fold in np.unique(folds):
            scores[folds == fold] = fit((folds != fold) & allowed).scores(self.space.matrix[folds == fold])
        return scores

    def write(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        everything = np.ones(len(self.space.examples), bool)
        false, satire = self.space.false_news(everything), self.space.satire(everything)
        arrays: dict[str, NDArray[np.generic]] = {
            "keys": self.space.vocabulary.keys,
            "idf": self.space.vocabulary.idf.astype(np.float16),
            "false": false.weights.astype(np.float16),
            "satire": satire.weights.astype(np.float16),
            "biases": np.array([false.bias, satire.bias]),
        }
        (folder / NGRAMS_FILE).write_bytes(save(arrays))
        digest = hashlib.sha256((folder / NGRAMS_FILE).read_bytes() + repr(self.calibration).encode())
        if self.encoders:
            self.encoders.averaged.export(folder / ENCODER_FILE)
            shutil.copyfile(self.encoders.tokenizer_file, folder / TOKENIZER_FILE)
        settings = ModelSettings(
            name=f"text-{digest.hexdigest()[:8]}",
            calibration=self.calibration,
            common_words=self.space.common_words,
        )
        (folder / SETTINGS_FILE).write_text(settings.model_dump_json(), "utf-8")
