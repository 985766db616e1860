"""The two n-gram classifiers: false news against real news, and satire against both."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from zlib import crc32

import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from ml.text.ngrams import Floats, Keys, Lexicon, Places, Vocabulary, tokens_of
from ml.text.training.examples import Example, Rows, weights_of
from ml.text.training.meanings import Meanings, WordVectors

_COMMON_WORDS = 300
_FEWEST_ARTICLES = (6, 12)  # that hold a word n-gram, a skeleton n-gram
_MOST_FROM_A_SOURCE = {"real": 200, "fake": 400, "satire": 700}
_FIT = 120_000  # inverse regularisation, for weights that sum to one
_SKELETON_SCALE = 0.5
_NEUTRAL_SCALE, _SMOOTHING = 1.5, 0.0025


@dataclass(frozen=True, slots=True)
class Linear:
    weights: Floats
    bias: float

    def scores(self, matrix: sparse.csr_matrix) -> Floats:
        return np.asarray(matrix @ self.weights.astype(np.float32), np.float64) + self.bias


class NgramSpace:
    """Every example as a TF-IDF row. No label goes into the rows, so all folds share them."""

    def __init__(self, examples: Sequence[Example], word_vectors: WordVectors | None) -> None:
        self.examples = examples
        self.sampled = _sample_large_sources(examples)
        sample = [example for example, kept in zip(examples, self.sampled, strict=True) if kept]
        words = Counter(token for e in sample for line in e.lines[:8] for token in tokens_of(line))
        plain_words = [
            word for word, _ in words.most_common() if not word[0].isupper() and not word.isdigit()
        ]
        self.common_words = ["i", "0", *plain_words[:_COMMON_WORDS]]
        self._lexicon = Lexicon(self.common_words)
        keys, articles = np.unique(np.concatenate([self._count(e)[0] for e in sample]), return_counts=True)
        frequent = articles >= np.take(_FEWEST_ARTICLES, keys & 1)
        idf = (np.log(len(sample) / articles[frequent]) + 1).astype(np.float16)  # as it is stored
        self.vocabulary = Vocabulary(keys[frequent], idf.astype(np.float32))
        self.matrix = self.rows_of(examples)
        self._kind_scales = np.where(self.vocabulary.keys & 1, _SKELETON_SCALE, 1)
        self._news = np.flatnonzero(self.sampled & [example.teaches_falsehood for example in examples])
        self._unattributed = self.rows_of([examples[at].unattributed() for at in self._news.tolist()])
        self._meanings = None
        if word_vectors:
            spellings = self._spellings([word for word, _ in words.most_common() if word.isalpha()])
            vectors = word_vectors(list(spellings.values()))
            self._meanings = Meanings(np.array(list(spellings)), vectors, self.matrix[self._news[::2]])

    def _spellings(self, words: list[str]) -> dict[int, str]:
        """For each single word's column, the first of these spellings that it has."""
        keys = self._lexicon.grams(words).keys[: len(words)]
        columns, values = self.vocabulary.vector(keys, np.ones(len(keys), np.intp))
        return {int(columns[at]): words[at] for at in np.flatnonzero(values)[::-1]}

    def _count(self, example: Example) -> tuple[Keys, Places]:
        return np.unique(self._lexicon.grams(example.lines).keys, return_counts=True)

    def rows_of(self, examples: Sequence[Example]) -> sparse.csr_matrix:
        columns, values = [], []
        for example in examples:
            own_columns, own_values = self.vocabulary.vector(*self._count(example))
            columns.append(own_columns[own_values > 0].astype(np.int32))
            values.append(own_values[own_values > 0].astype(np.float32))
        entries = np.concatenate(values), np.concatenate(columns), np.cumsum([0, *map(len, columns)])
        return sparse.csr_matrix(entries, shape=(len(examples), len(self.vocabulary.keys)))

    def false_news(self, seen: Rows) -> Linear:
        chosen = seen[self._news]
        examples = [self.examples[at] for at in self._news[chosen]]
        rows = sparse.vstack([self.matrix[self._news[chosen]], self._unattributed[chosen]], format="csr")
        positive = np.tile([example.label == "fake" for example in examples], 2)
        weights = np.tile(weights_of(examples, "fake"), 2) / 2
        held = rows.sign().T
        lift = np.log(
            (held @ (weights * positive) + _SMOOTHING) / (held @ (weights * ~positive) + _SMOOTHING)
        )
        # Marks of false news are made cheaper to lean on than marks of real news.
        return self._fit(rows, positive, weights, (_NEUTRAL_SCALE + np.maximum(lift, 0)) * self._kind_scales)

    def satire(self, seen: Rows) -> Linear:
        places = np.flatnonzero(seen & self.sampled & [e.teaches_satire for e in self.examples])
        examples = [self.examples[at] for at in places.tolist()]
        positive = np.array([example.label == "satire" for example in examples])
        return self._fit(self.matrix[places], positive, weights_of(examples, "satire"), self._kind_scales)

    def _fit(self, rows: sparse.csr_matrix, positive: Rows, weights: Floats, scales: Floats) -> Linear:
        meanings = [self._meanings.of(rows)] if self._meanings else []
        rows.data = rows.data * scales[rows.indices]
        model = LogisticRegression(C=_FIT, solver="liblinear", dual=True, tol=0.1, random_state=0)
        model.fit(sparse.hstack([rows, *meanings], format="csr"), positive, weights)
        of_ngrams, of_meanings = np.split(model.coef_[0], [len(scales)])
        fitted = of_ngrams * scales, float(model.intercept_[0])
        return Linear(*(self._meanings.fold_into(*fitted, of_meanings) if self._meanings else fitted))


def _sample_large_sources(examples: Sequence[Example]) -> Rows:
    """A site's thousandth article teaches little more than its habits."""
    taken: Counter[tuple[str, str, str]] = Counter()
    sampled = np.zeros(len(examples), bool)
    for at in sorted(range(len(examples)), key=lambda at: crc32(examples[at].id.encode())):
        example = examples[at]
        taken[example.source] += 1
        sampled[at] = taken[example.source] <= _MOST_FROM_A_SOURCE[example.label]
    return sampled
