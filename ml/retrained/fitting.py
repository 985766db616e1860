"""One fit of the retrained model. Retraining and `factlight evaluate` both come here.

Whatever is learned from labels reaches a training story's features only from outside its fold.
"""

import warnings
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy import optimize, sparse, special
from sklearn.exceptions import ConvergenceWarning
from sklearn.svm import LinearSVC

from ml.accounts.engagements import first_posts
from ml.retrained.examples import Bools, Example, Progress, assign_folds, is_fake
from ml.retrained.features import (
    Features,
    Likeness,
    sharer_features,
    site_features,
    social_features,
    wording_features,
)
from ml.retrained.grams import TITLE_START, WIDTH, Floats, Ints
from ml.retrained.history import History
from ml.retrained.mainstream import load_mainstream
from ml.retrained.model import RetrainedModel, Wording, sharer_ties
from ml.retrained.posts import post_rows
from ml.verdict.evidence import Evidence

WORDING_FOLDS, RECORD_FOLDS, NETWORK_FOLDS = 5, 10, 3
MIN_FOR_SHARING, MIN_FOR_NETWORK = 15, 30  # stories with posts, of each label
# A story may be checked at any moment. Training sees it with this many posts, and weighs each sight so.
WINDOWS = {10: 1.0, 3: 0.5}
STRANGERS_WEIGHT = 0.1
PENALTY = 0.3
# Records keep their direction, and the network always has a small say.
LEAST_WEIGHTS = {"source/": 0.0, "sharers/": 0.0, "social/network": 0.1}
# Posts may undo what the site's record added, and never reverse it.
LEAST_WEIGHTS |= {"social/posted/site/": 0.0, "social/posted/article": -1.0}


class Fitted(NamedTuple):
    model: RetrainedModel
    history: History
    mainstream_likeness: Likeness  # out of fold


def fit(examples: Sequence[Example], with_network: bool, progress: Progress) -> Fitted:
    progress(0, "Learning from the wording")
    wording, likeness, mainstream_likeness = fit_wording(examples)
    fake, history = is_fake(examples), History(example.story for example in examples)
    content = np.array([example.score.log_odds if example.score else 0.0 for example in examples])
    by_wording = wording_features(content, likeness)
    evidence = out_of_fold_evidence(examples, history)
    by_site = site_features(evidence)
    model = RetrainedModel(wording, fit_weights(by_wording | by_site, content, fake, np.ones(len(fake))))
    shared = np.flatnonzero([bool(example.bare.window) for example in examples])
    rarer_label = np.bincount(fake[shared], minlength=2).min()
    if rarer_label < MIN_FOR_SHARING:
        return Fitted(model, history, mainstream_likeness)

    progress(0.3, "Learning from the accounts")
    batch = [replace(evidence[r], window=first_posts(evidence[r].window, n)) for n in WINDOWS for r in shared]
    rows, weight = np.tile(shared, len(WINDOWS)), np.repeat([*WINDOWS.values()], len(shared))
    terms = _of_rows(model.article_terms(evidence, by_wording, likeness), rows)
    features, network = sharer_features(batch), None
    if with_network and rarer_label >= MIN_FOR_NETWORK:
        from ml.retrained.network import fit_network

        progress(0.6, "Training the network that reads the first posts")
        posts, folds = post_rows(batch), assign_folds(examples, NETWORK_FOLDS)[rows]
        network, scores = fit_network(posts, fake[rows], weight, folds)
        features |= social_features(posts, scores, _of_rows(by_wording, rows), terms, _of_rows(by_site, rows))
    # This part can raise nothing among strangers, so they count for little in its fit.
    weight = weight * [STRANGERS_WEIGHT if not sharer_ties(e).any() else 1 for e in batch]
    weights = fit_weights(features, sum(terms.values(), content[rows]), fake[rows], weight)
    return Fitted(
        RetrainedModel(wording, {**model.weights, **weights}, network), history, mainstream_likeness
    )


def _of_rows(features: Features, rows: Ints) -> Features:
    return {name: values[rows] for name, values in features.items()}


def out_of_fold_evidence(examples: Sequence[Example], history: History) -> list[Evidence]:
    folds, informed = assign_folds(examples, RECORD_FOLDS), dict[int, Evidence]()
    for fold in np.unique(folds):
        rows = np.flatnonzero(folds == fold).tolist()
        batch = history.inform([examples[r].bare for r in rows], without=[examples[r].story for r in rows])
        informed.update(zip(rows, batch, strict=True))
    return [informed[row] for row in range(len(examples))]


def fit_wording(examples: Sequence[Example]) -> tuple[Wording, Likeness, Likeness]:
    """Also gives the likeness of the examples, and of mainstream articles, by fits that left them out."""
    mainstream, own = load_mainstream(), len(examples)
    articles = [example.grams for example in examples] + mainstream
    ids = np.concatenate([grams.ids for grams in articles])
    rarity = (1 + np.log((len(articles) + 1) / (np.bincount(ids, minlength=WIDTH) + 1))).astype(np.float16)
    values = np.concatenate([grams.values(rarity) for grams in articles])
    starts = np.cumsum([0, *(len(grams.ids) for grams in articles)])
    matrix = sparse.csr_matrix((values, ids, starts), shape=(len(articles), WIDTH))

    sides = [np.pad(side, (0, len(mainstream))) for side in (is_fake(examples), ~is_fake(examples))]
    folds = np.concatenate(
        [assign_folds(examples, WORDING_FOLDS), np.arange(len(mainstream)) % WORDING_FOLDS]
    )
    parts, fits = np.zeros((2, len(articles), 2)), []  # the scores of bodies, and of titles
    for fold in range(WORDING_FOLDS):
        inside = folds == fold
        fits.append(np.column_stack([_fit_margin(matrix[~inside], side[~inside]) for side in sides]))
        for part, columns in zip(parts, (slice(TITLE_START), slice(TITLE_START, None)), strict=True):
            part[inside] = matrix[inside][:, columns] @ fits[-1][columns]
    usual, weights = parts[:, own:], np.mean(fits, axis=0).astype(np.float16)
    spread = np.maximum([usual[1].std(0), usual.sum(0).std(0)], 0.01)
    wording = Wording(rarity, weights, usual.mean(1), spread)
    likeness = wording.read(articles[:own], parts.sum(0)[:own])
    return wording, likeness, wording.read(mainstream, usual.sum(0))


def _fit_margin(matrix: sparse.csr_matrix, positive: Bools) -> Floats:
    if not positive.any():
        return np.zeros(WIDTH)
    machine = LinearSVC(
        C=0.3, dual=True, fit_intercept=False, class_weight="balanced", tol=0.05, random_state=0
    )
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        return np.asarray(machine.fit(matrix, positive).coef_[0])


def fit_weights(features: Features, earlier: Floats, fake: Bools, weight: Floats) -> dict[str, float]:
    """Logistic regression that adds to the `earlier` log-odds. scikit-learn's cannot bound a weight."""
    columns = np.column_stack([*features.values()])
    scale = np.maximum(np.sqrt((columns**2).mean(0)), 0.1)
    scaled = columns / scale

    def loss_and_slope(weights: Floats) -> tuple[float, Floats]:
        log_odds = earlier + scaled @ weights
        loss = weight @ (np.logaddexp(0, log_odds) - fake * log_odds) + PENALTY * weights @ weights / 2
        return float(loss), (weight * (special.expit(log_odds) - fake)) @ scaled + PENALTY * weights

    least = [next((v for k, v in LEAST_WEIGHTS.items() if name.startswith(k)), -np.inf) for name in features]
    bounds = optimize.Bounds(scale * least, np.inf)
    found = optimize.minimize(
        loss_and_slope, np.zeros(len(scale)), jac=True, method="L-BFGS-B", bounds=bounds
    )
    return dict(zip(features, (found.x / scale).tolist(), strict=True))
