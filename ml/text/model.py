"""Scoring articles with the shipped text model: n-grams for all, and the encoder where they are in doubt."""

import os
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING

import numpy as np
from pydantic import BaseModel
from safetensors.numpy import load_file

from ml.records import Sentence
from ml.text.calibration import Calibration, Opinion, count_words
from ml.text.ngrams import Floats, Lexicon, Vocabulary
from ml.text.prose import Line, read_prose

if TYPE_CHECKING:
    from ml.text.encoder import Encoder

SHIPPED = Path(__file__).with_name("shipped")
SETTINGS_FILE, NGRAMS_FILE = "model.json", "ngrams.safetensors"
ENCODER_FILE, TOKENIZER_FILE = "encoder.onnx", "tokenizer.json"
MARKED_SENTENCES = 3
_MOST_THREADS = 8


class ModelSettings(BaseModel):
    name: str
    calibration: Calibration
    common_words: list[str]


@dataclass(frozen=True, slots=True)
class TextScore:
    log_odds: float
    satire: bool
    sentences: list[Sentence]
    techniques: dict[str, int] = field(default_factory=dict)  # how many sentences use each, commonest first
    claims: list[str] = field(default_factory=list)  # sentences that state something worth checking


@dataclass(frozen=True, slots=True)
class _Reading:
    lines: list[Line]
    first_opinion: float
    ngram_satire: float
    pulls: Floats | None  # each sentence's share of the first opinion, if asked for
    second_opinion: Future[Opinion] | None


class TextModel:
    """Threads may share one."""

    def __init__(self, folder: Path) -> None:
        settings = ModelSettings.model_validate_json((folder / SETTINGS_FILE).read_bytes())
        self.name = settings.name
        self.flag_threshold = settings.calibration.flag_threshold
        self.clear_threshold = settings.calibration.clear_threshold
        self._folder = folder
        self._calibration = settings.calibration
        self._lexicon = Lexicon(settings.common_words)
        arrays = load_file(folder / NGRAMS_FILE)
        self._vocabulary = Vocabulary(arrays["keys"], arrays["idf"].astype(np.float32))
        self._false, self._satire = arrays["false"].astype(np.float32), arrays["satire"].astype(np.float32)
        self._biases = arrays["biases"].tolist()
        self._loading = Lock()

    @classmethod
    def load(cls, folder: Path = SHIPPED) -> "TextModel":
        return cls(folder)

    def score(self, articles: Sequence[tuple[str, str]], explain: bool = True) -> list[TextScore]:
        """One score for each title and text, whatever else is in the batch."""
        with ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS)) as pool:
            readings = [self._read(title, text, explain, pool) for title, text in articles]
            return [self._conclude(reading) for reading in readings]

    @cached_property
    def _encoder(self) -> "Encoder":
        from ml.text.encoder import Encoder  # most first verdicts never wait for ONNX Runtime

        return Encoder(self._folder / ENCODER_FILE, self._folder / TOKENIZER_FILE)

    def encoder(self) -> "Encoder":
        """Loaded on first need; a server asks early, so that no reader waits for it."""
        with self._loading:
            return self._encoder

    def _encode(self, plain: list[str]) -> Opinion:
        return self.encoder().read(plain)

    def _read(self, title: str, text: str, explain: bool, pool: ThreadPoolExecutor) -> _Reading:
        lines = read_prose(title, text)
        plain = [line.plain for line in lines]
        grams = self._lexicon.grams(plain)
        keys, places, counts = np.unique(grams.keys, return_inverse=True, return_counts=True)
        columns, values = self._vocabulary.vector(keys, counts)
        shares = values * self._false[columns]
        first = self._calibration.first_opinion(float(shares.sum()) + self._biases[0])
        satire = float((values * self._satire[columns]).sum()) + self._biases[1]
        pulls = None
        if explain:
            each = self._calibration.ngram_scale * shares / counts
            pulls = np.bincount(grams.lines, each[places], len(lines)).astype(np.float64)
        in_doubt = lines and self._calibration.asks_encoder(first, satire)
        return _Reading(lines, first, satire, pulls, pool.submit(self._encode, plain) if in_doubt else None)

    def _conclude(self, reading: _Reading) -> TextScore:
        calibration, first = self._calibration, reading.first_opinion
        asked = reading.second_opinion
        encoder = asked.result() if asked else Opinion(0, 0, np.zeros(len(reading.lines)))
        words = count_words([line.plain for line in reading.lines])
        second = calibration.second_opinion(first, encoder.false)
        log_odds = float(calibration.for_length(second, words))
        sentences = []
        if reading.pulls is not None:
            weights = calibration.sentence_weights(first, reading.pulls, encoder.pulls)
            toward_verdict = weights if log_odds >= self.clear_threshold else -weights
            marked = [at for at in np.argsort(-toward_verdict)[:MARKED_SENTENCES] if toward_verdict[at] > 0]
            sentences = [
                Sentence(text=reading.lines[at].original, weight=round(weights[at], 4)) for at in marked
            ]
        satire = calibration.satire_score(reading.ngram_satire, encoder.satire)
        return TextScore(log_odds, bool(calibration.is_satire(satire, words)), sentences)
