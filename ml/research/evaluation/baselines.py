"""Plain scikit-learn models: the floor that a detector has to beat."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from sklearn.ensemble import RandomForestClassifier
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

from ml.corpora.story import Story
from ml.research.evaluation.recipe import Context, Predictor, is_fake


def article_text(story: Story) -> str:
    """The placeholder gives a corpus with no text a vocabulary."""
    return f"{story.title}\n{story.text}".strip() or "empty"


def _fit(model: Any, train: Sequence[Story]) -> Predictor:
    model.fit(map(article_text, train), is_fake(train))
    return lambda stories, view: model.predict_proba(map(article_text, stories))[:, 1]


def majority(train: Sequence[Story], context: Context) -> Predictor:
    rate = is_fake(train).mean()
    return lambda stories, view: np.full(len(stories), rate)


def forest(train: Sequence[Story], context: Context) -> Predictor:
    return _fit(make_pipeline(CountVectorizer(), RandomForestClassifier(random_state=context.seed)), train)


def word_weights() -> Any:
    return TfidfVectorizer(ngram_range=(1, 2), sublinear_tf=True, max_features=100_000)


def logistic(seed: int) -> Any:
    return LogisticRegression(C=30, solver="liblinear", random_state=seed)


def tfidf(train: Sequence[Story], context: Context) -> Predictor:
    return _fit(make_pipeline(word_weights(), logistic(context.seed)), train)
