"""The second paper's grid: nine classifiers, three vectorisers and three n-gram sizes."""

import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple
from warnings import catch_warnings

import numpy as np
from scipy import sparse
from scipy.special import expit
from sklearn.ensemble import GradientBoostingClassifier, RandomForestClassifier
from sklearn.exceptions import ConvergenceWarning
from sklearn.feature_extraction.text import (
    ENGLISH_STOP_WORDS,
    CountVectorizer,
    HashingVectorizer,
    TfidfVectorizer,
)
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import BernoulliNB, GaussianNB, MultinomialNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import LinearSVC
from sklearn.tree import DecisionTreeClassifier

from ml.accounts.credibility import Tally
from ml.corpora.story import Story
from ml.research.evaluation.recipe import Context, Floats, Predictor, is_fake
from ml.research.evaluation.views import View
from ml.research.papers.points import credibility_features, records_out_of_fold, tallies

CLASSIFIERS: dict[str, tuple[str, Callable[[int], Any]]] = {
    "bernoulli": ("Bernoulli naive Bayes", lambda seed: BernoulliNB()),
    "multinomial": ("Multinomial naive Bayes", lambda seed: MultinomialNB()),
    "gaussian": ("Gaussian naive Bayes", lambda seed: GaussianNB()),
    "tree": ("A decision tree", lambda seed: DecisionTreeClassifier(random_state=seed)),
    "knn": ("Five nearest neighbours", lambda seed: KNeighborsClassifier()),
    "logistic": (
        "Logistic regression",
        lambda seed: LogisticRegression(solver="liblinear", random_state=seed),
    ),
    "boosting": ("Gradient boosting", lambda seed: GradientBoostingClassifier(random_state=seed)),
    "svm": ("A linear SVM", lambda seed: LinearSVC(dual=False)),
    "forest": ("A random forest", lambda seed: RandomForestClassifier(random_state=seed)),
}
VECTORISERS: dict[str, Callable[[int], Any]] = {
    "counts": lambda size: CountVectorizer(max_features=size),
    "tfidf": lambda size: TfidfVectorizer(max_features=size),
    "hashing": lambda size: HashingVectorizer(n_features=size, alternate_sign=False),
}
_ADDRESS = re.compile(r"@|://|^\W*www\.")
_WORD = re.compile(r"[^\W_]+")


class Cell(NamedTuple):
    classifier: str
    vectoriser: str
    ngrams: int
    credibility: bool


def clean(text: str) -> str:
    """Lower case, without web and e-mail addresses, punctuation or stop words."""
    prose = " ".join(piece for piece in text.lower().split() if not _ADDRESS.search(piece))
    return " ".join(word for word in _WORD.findall(prose) if word not in ENGLISH_STOP_WORDS)


def _texts(stories: Sequence[Story]) -> list[str]:
    return [clean(f"{story.title} {story.text}") or "notext" for story in stories]


def _fit_words(cell: Cell, train: Sequence[Story], context: Context) -> tuple[Any, Any]:
    vectoriser = VECTORISERS[cell.vectoriser](context.count("features"))
    vectoriser.set_params(ngram_range=(1, cell.ngrams), token_pattern=r"\S+")
    return vectoriser, vectoriser.fit_transform(context.shared("clean text", lambda: _texts(train)))


def _fit_credibility(train: Sequence[Story], seed: int) -> tuple[dict[str, Tally], Floats]:
    records = tallies(train)
    order: list[int] = []
    parts = []
    for rows, others in records_out_of_fold(train, records, seed):
        order += rows
        parts.append(credibility_features([train[row] for row in rows], others))
    return records, np.concatenate(parts)[np.argsort(order)]


def fit(cell: Cell, train: Sequence[Story], context: Context) -> Predictor:
    words_key = "words", cell.vectoriser, cell.ngrams
    vectoriser, train_words = context.shared(words_key, lambda: _fit_words(cell, train, context))
    records, train_points = (
        context.shared("points", lambda: _fit_credibility(train, context.seed))
        if cell.credibility
        else ({}, None)
    )

    def joined(words: Any, points: Floats | None) -> Any:
        matrix = (words if points is None else sparse.hstack([words, points], format="csr")).astype(
            np.float32
        )
        return matrix.toarray() if cell.classifier == "gaussian" else matrix

    model = CLASSIFIERS[cell.classifier][1](context.seed)
    with catch_warnings(record=True, action="always", category=ConvergenceWarning) as caught:
        model.fit(joined(train_words, train_points), is_fake(train))
    if any(warning.category is ConvergenceWarning for warning in caught):
        context.notes.append(f"{CLASSIFIERS[cell.classifier][0]} did not converge on {cell.vectoriser}.")

    def predict(stories: Sequence[Story], view: View) -> Any:
        asked = tuple((story.corpus, story.id) for story in stories)
        words = context.shared((words_key, asked), lambda: vectoriser.transform(_texts(stories)))
        points = None
        if cell.credibility:
            points = context.shared(("points", view, asked), lambda: credibility_features(stories, records))
        if cell.classifier == "svm":
            return expit(model.decision_function(joined(words, points)))
        return model.predict_proba(joined(words, points))[:, 1]

    return predict
