"""The five profile fields as numbers, and the weight that clustering gives an account."""

from collections.abc import Callable, Sequence

import numpy as np
from sklearn.cluster import KMeans
from sklearn.preprocessing import StandardScaler

from ml.accounts.engagements import Profile
from ml.research.evaluation.recipe import Floats
from ml.research.papers.early.design import Clustering

FIELDS = len(Profile._fields)
FUZZINESS = 2
_STOP = {"error": 1e-4, "maxiter": 200}


def _raw(profiles: Sequence[Profile]) -> Floats:
    """Counts are log-scaled; a missing field is NaN."""
    values = np.array(profiles, dtype=float).reshape(len(profiles), FIELDS)
    values[:, :3] = np.log1p(values[:, :3])
    return values


def _fuzzy(points: Floats, clusters: int, seed: int) -> Callable[[Floats], Floats]:
    from skfuzzy.cluster import cmeans, cmeans_predict

    centres = cmeans(points.T, clusters, FUZZINESS, seed=seed, **_STOP)[0]
    return lambda new: cmeans_predict(new.T, centres, FUZZINESS, seed=seed, **_STOP)[0].T


def fit_memberships(
    points: Floats, method: Clustering, clusters: int, seed: int
) -> Callable[[Floats], Floats]:
    """A function from points to their membership of each cluster."""
    clusters = min(clusters, len(np.unique(points, axis=0)))
    if method == "kmeans":
        model = KMeans(clusters, n_init=3, random_state=seed).fit(points)
        return lambda new: np.eye(clusters)[model.predict(new)]
    if method == "fuzzy":
        return _fuzzy(points, clusters, seed)
    # Euclidean distance between whitened points is their Mahalanobis distance.
    variances, axes = np.linalg.eigh(np.cov(points.T, bias=True) + 1e-6 * np.eye(points.shape[1]))
    whiten = axes / np.sqrt(variances)
    memberships = _fuzzy(points @ whiten, clusters, seed)
    return lambda new: memberships(new @ whiten)


class Accounts:
    """Scaling and clusters, both fitted on the training accounts alone."""

    def __init__(
        self, training: Sequence[Profile], method: Clustering | None, clusters: int, seed: int
    ) -> None:
        raw = _raw(training or [Profile()])
        raw[:, np.isnan(raw).all(0)] = 0
        self.scaler = StandardScaler().fit(raw)
        self.memberships = None
        if method and training:
            points = np.nan_to_num(self.scaler.transform(raw))
            self.memberships = fit_memberships(points, method, clusters, seed)
            self.shares = self.memberships(points).mean(0)

    def describe(self, profiles: Sequence[Profile]) -> Floats:
        """For each account: its scaled fields, which of them are present, and its weight."""
        scaled = self.scaler.transform(_raw(profiles))
        points = np.nan_to_num(scaled)
        weights = self.memberships(points) @ self.shares if self.memberships else np.ones(len(points))
        return np.column_stack([points, ~np.isnan(scaled), weights])
