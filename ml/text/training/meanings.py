"""Pretrained word vectors, through which a word shares what it teaches with the words like it."""

from collections.abc import Callable, Sequence

import numpy as np
from scipy import sparse
from sklearn.preprocessing import normalize

from ml.text.ngrams import Floats, Places

WordVectors = Callable[[Sequence[str]], Floats]

_DIMENSIONS, _WHITENING, _LENGTH = 300, 0.35, 0.7


class Meanings:
    """An article's meaning is linear in its word counts, so weights on it fold back into the words' own."""

    def __init__(self, columns: Places, vectors: Floats, sample: sparse.csr_matrix) -> None:
        vectors = normalize(vectors - vectors.mean(0))
        variances, axes = np.linalg.eigh(np.cov((sample[:, columns] @ vectors).T))
        # Evening out the axes keeps the few that hold an article's topic from drowning the rest.
        evened = (axes / (variances + 0.1 * variances.mean()) ** _WHITENING)[:, -_DIMENSIONS:]
        meanings = sample[:, columns] @ (vectors @ evened)
        scale = _LENGTH / np.linalg.norm(meanings - meanings.mean(0), axis=1).mean()
        self._columns = columns
        self._projection = (scale * vectors @ evened).astype(np.float32)
        self._centre = scale * meanings.mean(0)

    def of(self, rows: sparse.csr_matrix) -> sparse.csr_matrix:
        return sparse.csr_matrix(rows[:, self._columns] @ self._projection - self._centre)

    def fold_into(self, weights: Floats, bias: float, learned: Floats) -> tuple[Floats, float]:
        folded = weights.copy()
        folded[self._columns] += self._projection @ learned
        return folded, bias - float(self._centre @ learned)
