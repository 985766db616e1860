"""The served detector, fitted as `factlight retrain` fits it and asked as `factlight check` asks."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, partial

import numpy as np

from ml.corpora.story import Story
from ml.research.evaluation.recipe import Columns, Context, Predictor, Recipe
from ml.research.evaluation.views import View
from ml.retrained.examples import read_examples
from ml.retrained.fitting import fit
from ml.retrained.history import History, bare_evidence
from ml.support.errors import has_extra
from ml.text.model import TextModel, TextScore
from ml.verdict.detector import Detector


class _RememberingText:
    """The shipped text model, reading each article once for all folds and views."""

    def __init__(self) -> None:
        self._model = TextModel.load()
        self._scores: dict[tuple[str, str], TextScore] = {}
        self.clear_threshold, self.flag_threshold = self._model.clear_threshold, self._model.flag_threshold

    def score(self, articles: Sequence[tuple[str, str]], explain: bool = True) -> list[TextScore]:
        if new := [article for article in dict.fromkeys(articles) if article not in self._scores]:
            self._scores.update(zip(new, self._model.score(new, explain=False), strict=True))
        return [self._scores[article] for article in articles]


_text = cache(_RememberingText)


def _with_bare_posts(stories: Sequence[Story]) -> list[Story]:
    return [
        replace(s, engagements=[e._replace(text="", profile=None) for e in s.engagements]) for s in stories
    ]


def _fit(train: Sequence[Story], context: Context, with_network: bool = True) -> Predictor:
    def quietly(done: float, message: str) -> None:
        """The harness shows progress by folds."""

    fitted = fit(read_examples(train, _text(), quietly), with_network and has_extra("train"), quietly)
    if with_network and not fitted.model.network:
        context.notes.append(
            '`social` was left out: it needs the "train" extra and enough stories with posts.'
        )
    return _predictor(Detector(_text(), fitted.model), fitted.history)


def _predictor(detector: Detector, history: History) -> Predictor:
    def predict(stories: Sequence[Story], view: View) -> Columns:
        results = detector.judge(
            history.inform([bare_evidence(s, view.posts) for s in stories]), explain=False
        )
        return {
            "probability": np.array([result.probability for result in results], dtype=float),
            "flagged": np.array([result.verdict == "likely_false" for result in results], dtype=float),
        }

    return predict


def _bare_posts(train: Sequence[Story], context: Context) -> Predictor:
    predict = _fit(_with_bare_posts(train), context)
    return lambda stories, view: predict(_with_bare_posts(stories), view)


def _untrained(train: Sequence[Story], context: Context) -> Predictor:
    return _predictor(Detector(_text()), History(s for s in train if s.label in ("fake", "real")))


_recipe = partial(
    Recipe,
    social=True,
    trains_on_unscored=True,
    depends_on=("retrained", "text", "verdict", "inputs"),
)

RECIPES = [
    _recipe("detector", "The served detector, after retraining", _fit),
    _recipe("detector-no-social", "The same without its network", partial(_fit, with_network=False)),
    _recipe("detector-bare-posts", "The same without post text and profiles", _bare_posts),
    _recipe("detector-untrained", "The served detector after an import, before any retraining", _untrained),
]
