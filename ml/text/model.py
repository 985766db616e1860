"""Scoring articles with the shipped text model."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ml.records import Sentence
from ml.text.ngrams import Lexicon
from ml.text.prose import read_prose

SHIPPED = Path(__file__).with_name("shipped")


@dataclass(frozen=True, slots=True)
class TextScore:
    log_odds: float
    satire: bool
    sentences: list[Sentence]


class TextModel:
    def __init__(self, folder: Path) -> None:
        settings = json.loads((folder / "model.json").read_text("utf-8"))
        self.name: str = settings["name"]
        self.flag_threshold: float = settings["flag_threshold"]
        self.clear_threshold: float = settings["clear_threshold"]
        self._settings = settings
        self._lexicon = Lexicon(settings["words"])
        self._arrays = dict(np.load(folder / "ngrams.npz"))

    @classmethod
    def load(cls, folder: Path = SHIPPED) -> "TextModel":
        return cls(folder)

    def score(self, articles: Sequence[tuple[str, str]], explain: bool = True) -> list[TextScore]:
        return [self._score(title, text, explain) for title, text in articles]

    def _score(self, title: str, text: str, explain: bool) -> TextScore:
        lines = read_prose(title, text)
        grams = self._lexicon.grams([line.plain for line in lines])
        buckets, places, counts = np.unique(grams.buckets, return_inverse=True, return_counts=True)
        values = (1 + np.log(counts)) * self._arrays["idf"][buckets]
        values /= max(float(np.linalg.norm(values)), 40)
        pulls = values * self._arrays["false"][buckets]
        log_odds = float(pulls.sum()) + self._settings["bias"]
        if len(grams.buckets) < 100:
            log_odds = min(log_odds, self.flag_threshold - 0.5)
        satire = float(values @ self._arrays["satire"][buckets]) > self._settings["satire_threshold"]
        weights = np.bincount(grams.lines, (pulls / counts)[places], len(lines))
        marked = np.argsort(-weights if log_odds > self.clear_threshold else weights)[: 3 * explain]
        sentences = [Sentence(text=lines[at].original, weight=float(weights[at])) for at in marked]
        return TextScore(log_odds, satire, sentences)
