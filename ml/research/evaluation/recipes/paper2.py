"""Every cell of the grid in "Classifying Misinformation of User Credibility in Social Media"."""

from functools import partial
from itertools import product

from ml.research.evaluation.recipe import ANY_CORPUS, Recipe
from ml.research.papers.grid import CLASSIFIERS, VECTORISERS, Cell, fit

# The paper's prose gives these. For counts it names no n-gram size, but says that larger ones did worse.
PUBLISHED = {
    Cell("forest", "counts", 1, True): ("politifact", 0.934),
    Cell("boosting", "counts", 1, True): (ANY_CORPUS, 0.898),
    Cell("tree", "counts", 1, True): (ANY_CORPUS, 0.839),
    Cell("svm", "tfidf", 3, True): (ANY_CORPUS, 0.898),
    Cell("multinomial", "tfidf", 3, True): (ANY_CORPUS, 0.875),
    Cell("knn", "tfidf", 3, True): (ANY_CORPUS, 0.843),
    Cell("bernoulli", "tfidf", 3, True): (ANY_CORPUS, 0.830),
    Cell("gaussian", "tfidf", 3, True): (ANY_CORPUS, 0.757),
}


def _recipe(cell: Cell) -> Recipe:
    inputs = "credibility" if cell.credibility else "text"
    return Recipe(
        name=f"paper2-{cell.classifier}-{cell.vectoriser}-{cell.ngrams}-{inputs}",
        summary=f"{CLASSIFIERS[cell.classifier][0]} on {cell.vectoriser} of up to {cell.ngrams}-grams"
        + (", with the engagers' points and tiers" if cell.credibility else ""),
        fit=partial(fit, cell),
        social=cell.credibility,
        whole_cascade=cell.credibility,
        split="holdout",
        options={"features": 5000},
        published={PUBLISHED[cell][0]: {"accuracy": PUBLISHED[cell][1]}} if cell in PUBLISHED else {},
        depends_on=("research/papers/grid.py", "research/papers/points.py"),
    )


RECIPES = [_recipe(Cell(*cell)) for cell in product(CLASSIFIERS, VECTORISERS, (1, 2, 3), (False, True))]
