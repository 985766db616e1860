"""The articles as TF-IDF rows, and the linear classifiers that are fitted on them."""

import re
import warnings
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from scipy import sparse
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression

from ml.research.text_model.examples import Examples, Rows, tokens_in
from ml.research.text_model.tasks import Task
from ml.research.text_model.words import Meanings, WordVectors, usual_spellings
from ml.text.ngrams import OPENING_TOKENS, PARTS, WHOLE, Floats, Lexicon, Places, Vocabulary

_FEWEST_ARTICLES = (6, 12)  # that hold a word n-gram, a skeleton n-gram
_FIT = 400_000  # inverse regularisation, for weights that sum to one
_SKELETON_SCALE = 0.7
_NEUTRAL_SCALE, _SMOOTHING, _FEW_PUBLISHERS = 1.5, 0.0025, 4
_QUOTATION = re.compile(r'(?:“|(?<=\s)")([A-Z][^"“”]{60,600})[”"]')
_FIRST_PERSON = re.compile(r"\b(?:[Ww]e|our|I|must)\b")
_FEWEST_QUOTED_CHARS, _FEWEST_PASSAGE_TOKENS = 600, 100


class _Excerpt(NamedTuple):
    """Part of an article, as a further example with that article's label and publisher."""

    article: int
    passage: int  # its number after the opening, or 0 for the article's quotations
    tokens: list[str]


class NgramSpace:
    """No label goes into the rows, so all folds share them."""

    def __init__(
        self, examples: Examples, lexicon: Lexicon, word_vectors: WordVectors, passages: Places
    ) -> None:
        self.examples, self.lexicon = examples, lexicon
        spellings = usual_spellings(lexicon)
        self.vectors = word_vectors(spellings)
        sample = np.flatnonzero(examples.sampled).tolist()
        held = np.concatenate([np.unique(self._grams(examples.texts[at].split())[0]) for at in sample])
        keys, articles = np.unique(held, return_counts=True)
        frequent = articles >= np.take(_FEWEST_ARTICLES, keys & 1)
        idf = (np.log(len(sample) / articles[frequent]) + 1).astype(np.float16)  # as it is stored
        self.vocabulary = Vocabulary(keys[frequent], idf.astype(np.float32))
        self.matrices = self.rows(text.split() for text in examples.texts)
        excerpts = [excerpt for at in sample for excerpt in _excerpts(examples, at, passages[at])]
        self._excerpted = np.array([excerpt.article for excerpt in excerpts], int)
        self._passage_numbers = np.array([excerpt.passage for excerpt in excerpts], int)
        self._excerpts = self.rows(excerpt.tokens for excerpt in excerpts)
        word_keys = self.lexicon.grams(np.arange(1, len(spellings) + 1))[0][: len(spellings)]
        _, columns, words = np.intersect1d(self.vocabulary.keys, word_keys, return_indices=True)
        self._meanings = Meanings(columns, self.vectors[words], self.matrices[WHOLE][sample[::2]])
        self._meant = [self._meanings.of(matrix) for matrix in self.matrices]
        self._scales = np.where(self.vocabulary.keys & 1, _SKELETON_SCALE, 1) * self._topic_discounts()

    def _grams(self, tokens: list[str]) -> tuple[Places, Places]:
        return self.lexicon.grams(self.lexicon.numbers(tokens))

    def rows(self, texts: Iterable[list[str]]) -> list[sparse.csr_matrix]:
        """A matrix for each part that is read."""
        columns = [[np.zeros(0, np.int32)] for _ in PARTS]
        values = [[np.zeros(0, np.float32)] for _ in PARTS]
        for tokens in texts:
            features = self.vocabulary.features(*self._grams(tokens))
            for part, vector in enumerate(features.values):
                columns[part].append(features.columns[vector > 0].astype(np.int32))
                values[part].append(vector[vector > 0].astype(np.float32))
        return [
            sparse.csr_matrix(
                (np.concatenate(values[part]), np.concatenate(own), np.cumsum([len(row) for row in own])),
                shape=(len(own) - 1, len(self.vocabulary.keys)),
            )
            for part, own in enumerate(columns)
        ]

    def _topic_discounts(self) -> Floats:
        """Low for the topics of the years since the last false article, which must not come to mean real."""
        examples = self.examples
        recent = examples.year > examples.year[examples.fake].max()
        now, before = (
            self.matrices[WHOLE][rows].getnnz(axis=0) / max(rows.sum(), 1) + 1e-4
            for rows in (examples.sampled & recent, examples.sampled & examples.news & ~recent)
        )
        return np.asarray(np.minimum(1.5 * before / now, 1))

    def fit(self, task: Task, seen: Rows) -> tuple[Floats, float]:
        """A weight for each n-gram, and the bias."""
        places = np.flatnonzero(task.rows & seen & self.examples.sampled)
        is_quotation = self._passage_numbers == 0
        allowed = np.broadcast_to(task.passages, seen.shape)[self._excerpted]
        wanted = np.where(is_quotation, task.with_quotations, self._passage_numbers <= allowed)
        wanted &= np.isin(self._excerpted, places)
        excerpts = self._excerpts[task.part][wanted]
        rows = sparse.vstack([self.matrices[task.part][places], excerpts], format="csr")
        meant = sparse.csr_matrix(np.vstack([self._meant[task.part][places], self._meanings.of(excerpts)]))
        places = np.concatenate([places, self._excerpted[wanted]])
        positive = task.positive[places]
        weights = self.examples.weights(places, positive, task.boosts)
        scales = self._scales * _reliability(rows, positive, weights, self.examples.publisher[places])
        rows.data *= scales[rows.indices]
        model = LogisticRegression(C=_FIT, solver="liblinear", dual=True, tol=0.3, random_state=0)
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):  # 100 passes are enough
            model.fit(sparse.hstack([rows, meant], format="csr"), positive, weights)
        of_ngrams, of_meanings = np.split(model.coef_[0], [len(scales)])
        return self._meanings.fold_into(of_ngrams * scales, float(model.intercept_[0]), of_meanings)


def _excerpts(examples: Examples, at: int, passages: int) -> Iterator[_Excerpt]:
    # Speeches and statements say "we must" as rants do, and so do the people whom the news quotes.
    if examples.real[at] and len(quoted := _quotations(examples.stories[at].text)) > _FEWEST_QUOTED_CHARS:
        yield _Excerpt(at, 0, tokens_in("", quoted))
    tokens = examples.texts[at].split()
    for number in range(1, passages + 1):
        if len(passage := tokens[number * OPENING_TOKENS :][:OPENING_TOKENS]) > _FEWEST_PASSAGE_TOKENS:
            yield _Excerpt(at, number, passage)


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
