"""Fits the classifier of what a report does with a claim: python -m ml.research.coverage.stances CORPORA"""

import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import safetensors.numpy
from scipy import sparse
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import MultiLabelBinarizer

from ml.claims.coverage.stances import (
    STANCES,
    WEIGHTS,
    WORD_BUCKETS,
    added_meaning,
    added_words,
    plain_features,
)
from ml.claims.models.runtime import Floats, Models, default_cache_folder, models_in
from ml.claims.stances import Features, features_of
from ml.research.coverage.examples import Example, examples, voice_examples

Weights = dict[str, Floats]

_SAME_CONTENT = ("emergent", "framed", "both framed", "openings", "says more", "events")
_MEANING_SCALE, _SMALL_FEATURE_SCALE = 1.5, 5  # a larger scale lets a feature weigh more
_FEWEST_CLAIMS = 6  # a word that fewer claims' reports add tells their topic, not their voice
_NETWORKS = 4


class Lessons:
    """The examples as numbers."""

    def __init__(self, taught: Sequence[Example], voiced: Sequence[Example], models: Models) -> None:
        """`voiced` teach only the classifier of voice, and are in every fold."""
        pairs = [(example.report, example.claim) for example in taught]
        self.features: Features = features_of(models, pairs)
        self.plain = plain_features(self.features)
        self.labels = np.array([STANCES.index(example.stance) for example in taught])
        self.is_same = np.array([example.source in _SAME_CONTENT for example in taught])
        self.has_voice = self.is_same | (self.labels == STANCES.index("disputes"))
        self.folds = list(GroupKFold(5).split(pairs, groups=[claim for _, claim in pairs]))
        pairs += [(example.report, example.claim) for example in voiced]
        self.voices = np.array([*self.labels, *(STANCES.index(example.stance) for example in voiced)])
        buckets = MultiLabelBinarizer(classes=range(WORD_BUCKETS), sparse_output=True)
        added = [added_words(*pair) for pair in pairs]
        uses = {(word, claim) for words, (_, claim) in zip(added, pairs, strict=True) for word in words}
        claims = Counter(word for word, _ in uses)
        self.words = buckets.fit_transform(
            [[w for w in words if claims[w] >= _FEWEST_CLAIMS] for words in added]
        )
        self.meanings = added_meaning(*(models.encode(side) for side in zip(*pairs, strict=True)))

    def first_stage(self, rows: Any) -> Weights:
        voiced = np.r_[rows[self.has_voice[rows]], len(self.labels) : len(self.voices)]
        table = sparse.hstack([self.words[voiced], _MEANING_SCALE * self.meanings[voiced]]).tocsr()
        voice = LogisticRegression(C=0.7, max_iter=300).fit(table, self.voices[voiced])
        undenied = rows[self.labels[rows] != STANCES.index("disputes")]
        content = [self._linear(undenied, self.is_same), self._linear(rows, self.labels)]
        return {
            "voice.words": voice.coef_[:, :WORD_BUCKETS].T,
            "voice": _MEANING_SCALE * voice.coef_[:, WORD_BUCKETS:].T,
            "voice.bias": voice.intercept_,
            "content": np.hstack([weights for weights, _ in content]),
            "content.bias": np.hstack([bias for _, bias in content]),
        }

    def out_of_fold(self) -> Floats:
        """What the network reads, from first stages that never saw each example's claim."""
        outputs = np.zeros((len(self.labels), 2 * len(STANCES) + 1), np.float32)
        for seen, unseen in self.folds:
            fold = self.first_stage(seen)
            voices = self.words[unseen] @ fold["voice.words"] + self.meanings[unseen] @ fold["voice"]
            content = self.plain[unseen] @ fold["content"] + fold["content.bias"]
            outputs[unseen] = np.hstack([voices + fold["voice.bias"], content])
        return self.features.beside(outputs)

    def _linear(self, rows: Any, labels: Any) -> tuple[Floats, Floats]:
        mean, spread = self.plain.mean(axis=0), self.plain.std(axis=0) + 1e-6
        spread[self.features.states.shape[1] :] /= _SMALL_FEATURE_SCALE
        model = LogisticRegression(C=0.003, max_iter=200).fit(
            (self.plain[rows] - mean) / spread, labels[rows]
        )
        weights = model.coef_.T / spread[:, None]
        return weights, model.intercept_ - mean @ weights


def network(rows: Floats, labels: Any) -> Weights:
    """The mean of a few small networks, written as one wide one."""
    mean, spread = rows.mean(axis=0), rows.std(axis=0) + 1e-6
    settings = {"alpha": 0.1, "batch_size": 256, "learning_rate_init": 0.005, "tol": 1e-3}
    fitted = [
        MLPClassifier((24,), random_state=seed, **settings).fit((rows - mean) / spread, labels)
        for seed in range(_NETWORKS)
    ]
    hidden = np.hstack([one.coefs_[0] for one in fitted]) / spread[:, None]
    return {
        "hidden": hidden,
        "hidden.bias": np.hstack([one.intercepts_[0] for one in fitted]) - mean @ hidden,
        "output": np.vstack([one.coefs_[1] for one in fitted]) / _NETWORKS,
        "output.bias": np.mean([one.intercepts_[1] for one in fitted], axis=0),
    }


def fit(corpora: Path, models: Models) -> None:
    lessons = Lessons(examples(corpora, models), voice_examples(corpora, models), models)
    weights = lessons.first_stage(np.arange(len(lessons.labels))) | network(
        lessons.out_of_fold(), lessons.labels
    )
    WEIGHTS.write_bytes(
        safetensors.numpy.save({n: np.ascontiguousarray(w, np.float32) for n, w in weights.items()})
    )


if __name__ == "__main__":
    fit(Path(sys.argv[1]), models_in(default_cache_folder()))
