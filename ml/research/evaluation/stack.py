"""The strongest plain baseline: a stack over the text's score, the site's record and the first sharers."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Any

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.feature_extraction.text import HashingVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from ml.accounts.engagements import Engagement, first_posts
from ml.corpora.story import Story
from ml.research.evaluation.baselines import article_text, logistic, word_weights
from ml.research.evaluation.recipe import Context, Floats, Predictor, is_fake
from ml.research.evaluation.splits import inner_folds
from ml.research.evaluation.views import View

BOOSTING_FROM = 2000  # training articles
_ACCOUNTS = HashingVectorizer(analyzer=list, binary=True, alternate_sign=False)


def _log_odds(keys: Sequence[Iterable[str]], fake: Sequence[bool]) -> dict[str, float]:
    counts = Counter((key, label) for row, label in zip(keys, fake, strict=True) for key in set(row))
    return {key: float(np.log((counts[key, True] + 1) / (counts[key, False] + 1))) for key, _ in counts}


def _scorer(matrix: Any, fake: Sequence[bool], seed: int) -> Callable[[Any], Floats]:
    if len(set(fake)) < 2:
        return lambda rows: np.zeros(rows.shape[0])
    scorer: Callable[[Any], Floats] = logistic(seed).fit(matrix, fake).decision_function
    return scorer


def _accounts(engagements: Iterable[Engagement]) -> list[str]:
    return [engagement.account for engagement in engagements]


def _spread(values: Sequence[float]) -> list[float]:
    return [float(f(values)) if values else 0 for f in (np.mean, np.median, np.min, np.max)]


class FirstLevel:
    """All that is learned from labels. It scores only stories that it never saw."""

    def __init__(self, train: Sequence[Story], words: Any, seed: int) -> None:
        fake = is_fake(train).tolist()
        self.accounts = _log_odds([_accounts(story.engagements) for story in train], fake)
        self.sites = _log_odds([[story.site or ""] for story in train], fake)
        early = _ACCOUNTS.transform(
            _accounts(first_posts(story.engagements, View().posts)) for story in train
        )
        self.sharers = _scorer(early, fake, seed)
        self.text = None if words is None else _scorer(words, fake, seed)

    def _window(self, window: Sequence[Engagement]) -> list[float]:
        known = [self.accounts[account] for account in _accounts(window) if account in self.accounts]
        gaps = np.diff([post.created_at for post in window if post.created_at is not None])
        return [*_spread(known), len(known), len(window), *_spread(np.log1p(gaps).tolist())]

    def features(self, stories: Sequence[Story], words: Any, posts: int) -> Floats:
        windows = [first_posts(story.engagements, posts) for story in stories]
        columns = [
            self.sharers(_ACCOUNTS.transform(map(_accounts, windows))),
            np.array([*map(self._window, windows)]),
        ]
        if self.text:
            columns += [
                self.text(words),
                np.array([self.sites.get(story.site or "", 0) for story in stories]),
            ]
        return np.column_stack(columns)


def fit(train: Sequence[Story], context: Context, with_article: bool) -> Predictor:
    weights = word_weights()
    words = weights.fit_transform(map(article_text, train)) if with_article else None

    def part(rows: Iterable[int]) -> tuple[list[Story], Any]:
        chosen = list(rows)
        return [train[row] for row in chosen], None if words is None else words[chosen]

    inner = inner_folds(train, context.seed)
    others = [sorted(set(range(len(train))) - set(rows)) or rows for rows in inner]
    levels = [FirstLevel(*part(rows), context.seed) for rows in others]
    whole = FirstLevel(train, words, context.seed)

    @cache
    def second_level(posts: int) -> Any:
        features = [level.features(*part(rows), posts) for level, rows in zip(levels, inner, strict=True)]
        model = make_pipeline(StandardScaler(), LogisticRegression(max_iter=1000))
        if len(train) >= BOOSTING_FROM:
            model = HistGradientBoostingClassifier(random_state=context.seed)
        return model.fit(np.concatenate(features), is_fake(train)[np.concatenate(inner)])

    def predict(stories: Sequence[Story], view: View) -> Any:
        asked = weights.transform(map(article_text, stories)) if with_article else None
        return second_level(view.posts).predict_proba(whole.features(stories, asked, view.posts))[:, 1]

    return predict
