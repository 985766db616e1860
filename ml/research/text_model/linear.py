"""The articles as TF-IDF rows, and the linear classifiers that are fitted on them."""

import re
import warnings
from collections.abc import Iterable

import numpy as np
from scipy import sparse
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression

from ml.research.text_model.examples import Examples, Rows, tokens_in
from ml.research.text_model.lessons import Lesson
from ml.research.text_model.words import Meanings, WordVectors, build_lexicon
from ml.text.ngrams import Floats, Places, Vocabulary

_FEWEST_ARTICLES = (6, 12)  # that hold a word n-gram, a skeleton n-gram
_FIT = 400_000  # inverse regularisation, for weights that sum to one
_SKELETON_SCALE = 0.7
_NEUTRAL_SCALE, _SMOOTHING, _FEW_PUBLISHERS = 1.5, 0.0025, 4
_QUOTATION = re.compile(r'(?:“|(?<=\s)")([A-Z][^"“”]{60,600})[”"]')
_FIRST_PERSON = re.compile(r"\b(?:[Ww]e|our|I|must)\b")
_FEWEST_QUOTED_CHARS = 600


class NgramSpace:
    """No label goes into the rows, so all folds share them."""

    def __init__(self, examples: Examples, word_vectors: WordVectors) -> None:
        self.examples = examples
        self.lexicon, spellings = build_lexicon(examples)
        self.vectors = word_vectors(spellings)
        sample = np.flatnonzero(examples.sampled).tolist()
        held = np.concatenate([self._count(examples.texts[at].split())[0] for at in sample])
        keys, articles = np.unique(held, return_counts=True)
        frequent = articles >= np.take(_FEWEST_ARTICLES, keys & 1)
        idf = (np.log(len(sample) / articles[frequent]) + 1).astype(np.float16)  # as it is stored
        self.vocabulary = Vocabulary(keys[frequent], idf.astype(np.float32))
        self.matrix = self._rows(text.split() for text in examples.texts)
        quoted = {at: _quotations(examples.stories[at].text) for at in sample if examples.real[at]}
        self._quoting = np.array([at for at, text in quoted.items() if len(text) > _FEWEST_QUOTED_CHARS], int)
        self._quotations = self._rows(tokens_in("", quoted[at]) for at in self._quoting)
        word_keys = self.lexicon.grams(np.arange(1, len(spellings) + 1))[0][: len(spellings)]
        _, columns, words = np.intersect1d(self.vocabulary.keys, word_keys, return_indices=True)
        self._meanings = Meanings(columns, self.vectors[words], self.matrix[sample[::2]])
        self._meant = self._meanings.of(self.matrix), self._meanings.of(self._quotations)
        self._scales = np.where(self.vocabulary.keys & 1, _SKELETON_SCALE, 1) * self._timelessness()

    def _count(self, tokens: list[str]) -> tuple[Places, Places]:
        return np.unique(self.lexicon.grams(self.lexicon.numbers(tokens))[0], return_counts=True)

    def _rows(self, texts: Iterable[list[str]]) -> sparse.csr_matrix:
        columns, values = [np.zeros(0, np.int32)], [np.zeros(0, np.float32)]
        for tokens in texts:
            own_columns, own_values = self.vocabulary.vector(*self._count(tokens))
            columns.append(own_columns[own_values > 0].astype(np.int32))
            values.append(own_values[own_values > 0].astype(np.float32))
        entries = np.concatenate(values), np.concatenate(columns), np.cumsum([len(own) for own in columns])
        return sparse.csr_matrix(entries, shape=(len(columns) - 1, len(self.vocabulary.keys)))

    def _timelessness(self) -> Floats:
        """Low for the topics of the years since the last false article, which must not come to mean real."""
        examples = self.examples
        recent = examples.year > examples.year[examples.fake].max()
        now, before = (
            self.matrix[rows].getnnz(axis=0) / max(rows.sum(), 1) + 1e-4
            for rows in (examples.sampled & recent, examples.sampled & examples.news & ~recent)
        )
        return np.asarray(np.minimum(1.5 * before / now, 1))

    def fit(self, lesson: Lesson, seen: Rows) -> tuple[Floats, float]:
        """A weight for each n-gram, and the bias."""
        places = np.flatnonzero(lesson.rows & seen & self.examples.sampled)
        # Speeches and statements say "we must" as rants do, and so do the people whom the news quotes.
        quoting = np.isin(self._quoting, places) & lesson.with_quotations
        rows = sparse.vstack([self.matrix[places], self._quotations[quoting]], format="csr")
        meant = sparse.csr_matrix(np.vstack([self._meant[0][places], self._meant[1][quoting]]))
        places = np.concatenate([places, self._quoting[quoting]])
        positive = lesson.positive[places]
        weights = self.examples.weights(places, positive, lesson.boosts)
        scales = self._scales * _reliability(rows, positive, weights, self.examples.publisher[places])
        rows.data *= scales[rows.indices]
        model = LogisticRegression(C=_FIT, solver="liblinear", dual=True, tol=0.3, random_state=0)
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):  # 100 passes are enough
            model.fit(sparse.hstack([rows, meant], format="csr"), positive, weights)
        of_ngrams, of_meanings = np.split(model.coef_[0], [len(scales)])
        return self._meanings.fold_into(of_ngrams * scales, float(model.intercept_[0]), of_meanings)


def _quotations(text: str) -> str:
    return " ".join(
        said.rstrip(",.") + "." for said in _QUOTATION.findall(text) if _FIRST_PERSON.search(said)
    )


def _reliability(rows: sparse.csr_matrix, positive: Rows, weights: Floats, publishers: Places) -> Floats:
    """How cheap each n-gram is to lean on: most if it marks the positives, least if few sites use it."""
    held = rows.sign()
    lift = np.log(((weights * positive) @ held + _SMOOTHING) / ((weights * ~positive) @ held + _SMOOTHING))
    owners = np.unique(publishers, return_inverse=True)[1]
    uses = sparse.csr_matrix((weights, (owners, np.arange(len(owners))))) @ held
    users = np.asarray(uses.sum(0))[0] ** 2 / (np.asarray(uses.power(2).sum(0))[0] + 1e-30)
    return np.asarray((_NEUTRAL_SCALE + np.maximum(lift, -lift / 2)) * users / (users + _FEW_PUBLISHERS))
