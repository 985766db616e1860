"""The shipped text model's recipe, fitted afresh in each fold with its calibration and thresholds."""

from collections.abc import Sequence
from dataclasses import asdict
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from ml.corpora.story import Story
from ml.research.evaluation.recipe import Columns, Context, Predictor, Recipe
from ml.research.evaluation.views import View
from ml.research.text_model.examples import Examples
from ml.research.text_model.figures import Figures, Verdicts, verdict_figures
from ml.research.text_model.fitting import Fit
from ml.research.text_model.probes import verdicts
from ml.research.text_model.words import WordVectors, no_vectors, pretrained_vectors
from ml.text.model import TextModel
from ml.text.rhetoric import Rhetoric


def fit(train: Sequence[Story], context: Context, vectors: WordVectors) -> Predictor:
    fitted = Fit(Examples([story for story in train if story.label]), vectors, draws=1)
    with TemporaryDirectory() as folder:
        fitted.write(Path(folder), Rhetoric.silent(len(fitted.space.lexicon.forms)))
        model = TextModel.load(Path(folder))

    def predict(stories: Sequence[Story], view: View) -> Columns:
        columns = asdict(verdicts(model, [(story.title, story.text) for story in stories]))
        return {name: column.astype(float) for name, column in columns.items()}

    return predict


def figures(stories: Sequence[Story], columns: Columns) -> Figures:
    flagged, cleared, satire = (columns[name] > 0 for name in ("flagged", "cleared", "satire"))
    return verdict_figures(Examples(stories), Verdicts(columns["probability"], flagged, cleared, satire))


_recipe = partial(
    Recipe,
    trains_on_unscored=True,
    split="publisher",
    figures=figures,
    depends_on=("text", "inputs", "research/text_model"),
)

RECIPES = [
    _recipe("text", "The text model", partial(fit, vectors=pretrained_vectors)),
    _recipe("text-ngrams", "The text model without word vectors", partial(fit, vectors=no_vectors)),
]
