"""Fitting the linear models and the trees that ml.retrained.learners serves."""

import warnings
from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
from scipy import sparse
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.exceptions import ConvergenceWarning
from sklearn.svm import LinearSVC

from ml.retrained.arrays import Bools, Floats, Ints, sigmoid
from ml.retrained.learners import Linear, Scale, Trees

Matrix: TypeAlias = sparse.csr_matrix

_DETAIL_PENALTY = 30


def sparse_rows(ids: Sequence[Ints], width: int, values: Sequence[Floats] | None = None) -> Matrix:
    """Without values, each row has unit length."""
    lengths = np.array([len(row) for row in ids])
    data = np.concatenate(values) if values else np.repeat(np.maximum(lengths, 1) ** -0.5, lengths)
    return Matrix((data, np.concatenate(ids), np.cumsum([0, *lengths])), shape=(len(ids), width))


def fit_margin(rows: Matrix, positive: Bools, cost: float, weight: Floats | None = None) -> Floats:
    """A linear SVM's weights, with classes balanced and no intercept, so that no evidence scores zero."""
    if positive.all() or not positive.any():
        return np.zeros(rows.shape[1], dtype=np.float32)
    machine = LinearSVC(
        C=cost, dual=True, fit_intercept=False, class_weight="balanced", tol=0.02, random_state=0
    )
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        weights: Floats = machine.fit(rows, positive, sample_weight=weight).coef_[0].astype(np.float32)
    return weights


def fit_scale(columns: Floats) -> Scale:
    spread = columns.std(0, dtype=np.float64)
    return Scale(columns.mean(0, dtype=np.float64), np.where(spread > 1e-6, 1 / np.maximum(spread, 1e-6), 0))


def fit_linear(
    columns: Floats,
    earlier: Floats,
    fake: Bools,
    penalty: float,
    weight: Floats | float = 1.0,
    details: int = 0,
) -> Linear:
    """Logistic regression that shrinks towards the earlier score, so that few labels change little.

    The last `details` columns are many and each says little, so they are held back harder.
    """
    scale = fit_scale(columns)
    rows = np.column_stack([scale(columns), np.ones(len(columns))])
    weights = np.zeros(rows.shape[1])
    penalties = np.full(len(weights), float(penalty))
    penalties[-1 - details : -1] *= _DETAIL_PENALTY

    def loss(candidate: Floats) -> float:
        scores = earlier + rows @ candidate
        return float(
            (weight * (np.logaddexp(0, scores) - fake * scores)).sum() + penalties @ candidate**2 / 2
        )

    for _ in range(30):
        chance = sigmoid(earlier + rows @ weights)
        curvature = (rows.T * (weight * chance * (1 - chance))) @ rows + np.diag(penalties)
        step = np.linalg.solve(curvature, rows.T @ (weight * (chance - fake)) + penalties * weights)
        while loss(weights - step) > loss(weights) + 1e-6:
            step /= 2
        weights -= step
        if np.abs(step).max() < 1e-3:
            break
    return Linear(*scale, weights)


def fit_trees(columns: Floats, fake: Bools, weight: Floats, rounds: int) -> Trees:
    booster = HistGradientBoostingClassifier(
        max_iter=rounds,
        learning_rate=0.05,
        max_depth=7,
        max_leaf_nodes=24,
        min_samples_leaf=30,
        max_features=0.15,
        l2_regularization=5,
        max_bins=63,
        early_stopping=False,
        random_state=0,
    )
    return as_arrays(booster.fit(columns, fake, sample_weight=weight))


def as_arrays(booster: HistGradientBoostingClassifier) -> Trees:
    # scikit-learn has no public way to read these trees; a test holds them to its own predictions.
    tables = [tree.nodes for (tree,) in booster._predictors]
    sizes = [len(table) for table in tables]
    roots = np.cumsum([0, *sizes[:-1]])
    nodes = np.concatenate(tables)
    onward = np.column_stack([nodes["left"], nodes["right"]]) + np.repeat(roots, sizes)[:, None]
    children = np.where(nodes["is_leaf"][:, None], np.arange(len(nodes))[:, None], onward)
    value = nodes["value"] + booster._baseline_prediction.item() / len(tables)
    return Trees(roots, nodes["feature_idx"].copy(), nodes["num_threshold"].copy(), children, value)
