"""Plain scikit-learn models: the floor that a detector has to beat."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from sklearn.ensemble import RandomForestClassifier
from sklearn.feature_extraction.text import CountVectorizer, HashingVectorizer, TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

from ml.evaluation.recipe import Context, Predictor, is_fake
from ml.evaluation.views import View, visible
from ml.evidence import Story


def article_text(story: Story) -> str:
    """The placeholder gives a corpus with no text a vocabulary."""
    return f"{story.title}\n{story.text}".strip() or "empty"


def _fit(model: Any, train: Sequence[Story], read: Callable[[Story, View], object]) -> Predictor:
    model.fit([read(story, View()) for story in train], is_fake(train))
    return lambda stories, view: model.predict_proba([read(story, view) for story in stories])[:, 1]


def majority(train: Sequence[Story], context: Context) -> Predictor:
    rate = is_fake(train).mean()
    return lambda stories, view: np.full(len(stories), rate)


def forest(train: Sequence[Story], context: Context) -> Predictor:
    model = make_pipeline(CountVectorizer(), RandomForestClassifier(random_state=context.seed))
    return _fit(model, train, lambda story, view: article_text(story))


def tfidf(train: Sequence[Story], context: Context) -> Predictor:
    words = TfidfVectorizer(ngram_range=(1, 2), sublinear_tf=True, max_features=200_000)
    model = make_pipeline(words, LogisticRegression(C=10, solver="liblinear", random_state=context.seed))
    return _fit(model, train, lambda story, view: article_text(story))


def sharers(train: Sequence[Story], context: Context) -> Predictor:
    accounts = HashingVectorizer(analyzer=list, binary=True, alternate_sign=False)
    model = make_pipeline(accounts, LogisticRegression(C=30, solver="liblinear", random_state=context.seed))
    return _fit(
        model, train, lambda story, view: [e.account for e in visible(story.engagements, View(view.posts))]
    )
