"""Plain baselines."""

from functools import partial

from ml.research.evaluation import baselines, stack
from ml.research.evaluation.recipe import Recipe

_recipe = partial(Recipe, depends_on=("research/evaluation/baselines.py", "research/evaluation/stack.py"))

RECIPES = [
    _recipe("floor-majority", "Always the commoner label", baselines.majority),
    _recipe("floor-forest", "Word counts and a random forest", baselines.forest),
    _recipe("floor-tfidf", "TF-IDF of 1–2-grams and logistic regression", baselines.tfidf),
    _recipe("floor-sharers", "The first sharers alone", partial(stack.fit, with_article=False), social=True),
    _recipe(
        "floor-stack", "Text, site and the first sharers", partial(stack.fit, with_article=True), social=True
    ),
]
