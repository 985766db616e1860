"""The shipped text model's recipe, fitted afresh in each fold with its calibration and thresholds."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from ml.errors import require_extra
from ml.evaluation.recipe import Columns, Context, Predictor, Recipe
from ml.evaluation.views import View
from ml.evidence import Story
from ml.text.model import TextModel
from ml.text.training.calibrating import Facts
from ml.text.training.examples import Example
from ml.text.training.figures import Figures, probability, verdict_figures
from ml.text.training.fitting import ENCODER_STEPS, Fit, require_variety
from ml.text.training.workshop import workshop_for


def fit(train: Sequence[Story], context: Context, with_encoder: bool) -> Predictor:
    examples = [example for example in map(Example.of, train) if example.label and example.lines]
    require_variety(examples)
    work, encoders = workshop_for(context.cache / "text", dict(context.options), examples), None
    if with_encoder:
        require_extra("train", "The recipe text")
        from ml.text.training.encoders import FoldEncoders

        encoders = FoldEncoders(examples, work, lambda message: None, steps=context.count("steps"))
    Fit(examples, encoders, draws=1, work=work).write(work / "model")
    model = TextModel.load(work / "model")

    def predict(stories: Sequence[Story], view: View) -> Columns:
        scores = model.score([(story.title, story.text) for story in stories], explain=False)
        log_odds = np.array([score.log_odds for score in scores])
        return {
            "probability": probability(log_odds),
            "flagged": 1.0 * (log_odds > model.flag_threshold),
            "cleared": 1.0 * (log_odds < model.clear_threshold),
            "satire": np.array([score.satire for score in scores], float),
        }

    return predict


def figures(stories: Sequence[Story], columns: Columns) -> Figures:
    facts = Facts([Example.of(story) for story in stories])
    flagged, cleared, satire = (columns[name] > 0 for name in ("flagged", "cleared", "satire"))
    return verdict_figures(facts, columns["probability"], flagged, cleared, satire)


_recipe = partial(Recipe, trains_on_unscored=True, split="publisher", figures=figures, depends_on=("text",))

RECIPES = [
    _recipe(
        "text",
        "N-grams and the fine-tuned encoder",
        partial(fit, with_encoder=True),
        options={"steps": ENCODER_STEPS},
    ),
    _recipe("text-ngrams", "The text model's n-grams alone", partial(fit, with_encoder=False)),
]
