"""Scoring articles with the shipped text model."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from pydantic import BaseModel, ValidationError
from safetensors.numpy import load_file

from ml.schema.results import Sentence
from ml.text import marks
from ml.text.calibration import Calibration
from ml.text.ngrams import WHOLE, Lexicon, Vocabulary
from ml.text.prose import read_prose, words_of_prose
from ml.text.rhetoric import Rhetoric

SHIPPED = Path(__file__).with_name("shipped")
SETTINGS_FILE, WEIGHTS_FILE = "model.json", "weights.safetensors"


class ModelSettings(BaseModel):
    name: str
    calibration: Calibration
    words: list[str]

    def name_with(self, weights: bytes) -> str:
        """A model is named for its contents, so any change gives it another name."""
        return (
            "text-"
            + hashlib.sha256(weights + self.model_dump_json(exclude={"name"}).encode()).hexdigest()[:8]
        )


def is_whole(folder: Path = SHIPPED) -> bool:
    """Whether the files are those that were built. Damaged weights may load without an error."""
    try:
        settings = ModelSettings.model_validate_json((folder / SETTINGS_FILE).read_bytes())
        return settings.name == settings.name_with((folder / WEIGHTS_FILE).read_bytes())
    except (OSError, ValidationError):
        return False


@dataclass(frozen=True, slots=True)
class TextScore:
    log_odds: float
    satire: bool
    sentences: list[Sentence]
    techniques: dict[str, int] = field(default_factory=dict)  # how many sentences use each, commonest first
    claims: list[str] = field(default_factory=list)  # sentences that state something worth checking


class TextModel:
    """Threads may share one."""

    def __init__(self, folder: Path) -> None:
        settings = ModelSettings.model_validate_json((folder / SETTINGS_FILE).read_bytes())
        self.name = settings.name
        self.flag_threshold = settings.calibration.flag_threshold
        self.clear_threshold = settings.calibration.clear_threshold
        self.calibration = settings.calibration
        arrays = load_file(folder / WEIGHTS_FILE)
        self.lexicon = Lexicon(settings.words, arrays["forms"])
        self._vocabulary = Vocabulary(arrays["keys"], arrays["idf"].astype(np.float32))
        self._weights, self._biases = arrays["weights"].astype(np.float32), arrays["biases"]
        self.rhetoric = Rhetoric._make(arrays[name].astype(np.float32) for name in Rhetoric._fields)

    @classmethod
    def load(cls, folder: Path = SHIPPED) -> "TextModel":
        return cls(folder)

    def score(self, articles: Sequence[tuple[str, str]], explain: bool = True) -> list[TextScore]:
        """One score for each title and text. Without `explain`, no sentence is marked, named or counted."""
        return [self._score(title, text, explain) for title, text in articles]

    def _score(self, title: str, text: str, explain: bool) -> TextScore:
        lines = read_prose(title, text)
        tokens = [token for line in lines for token in line.tokens]
        numbers, words = self.lexicon.numbers(tokens), words_of_prose(lines)
        features = self._vocabulary.features(*self.lexicon.grams(numbers))
        weights = self._weights.take(features.columns, axis=0)
        scores = features.values @ weights + self._biases
        kinds = self.calibration.by_kind(scores)
        log_odds = float(self.calibration.log_odds(kinds, words))
        satire = bool(self.calibration.is_satire(scores, words))
        if not (explain and lines):
            return TextScore(log_odds, satire, [])
        # The score that decided is a sum over n-grams, so each sentence has its own share of it.
        kind = int(kinds.argmax())
        shares = weights[:, kind] * self.calibration.scales[kind] * features.values[WHOLE] / features.counts
        lengths = np.array([len(line.tokens) for line in lines])
        by_token = np.bincount(features.starts, shares[features.places], minlength=len(tokens))
        pulls = np.add.reduceat(by_token, np.cumsum(lengths) - lengths, dtype=float)
        chances = self.rhetoric.chances(numbers, lengths)
        sentences, techniques = marks.marked(lines, pulls, chances[:, :-1], log_odds >= self.clear_threshold)
        return TextScore(log_odds, satire, sentences, techniques, marks.claims(lines, chances[:, -1]))
