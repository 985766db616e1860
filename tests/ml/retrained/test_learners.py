"""What numpy serves is what scikit-learn and torch trained."""

import numpy as np
import torch
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

from ml.retrained.arrays import masked_spread
from ml.retrained.figures import measure
from ml.retrained.training import learners, network

RANDOM = np.random.default_rng(0)
COLUMNS = RANDOM.normal(size=(300, 5)).astype(np.float32)
FAKE = COLUMNS[:, 0] * COLUMNS[:, 1] + COLUMNS[:, 2] + RANDOM.normal(size=300) > 0.5


def test_trees_match_scikit_learn():
    booster = HistGradientBoostingClassifier(max_iter=15).fit(COLUMNS, FAKE)
    assert np.allclose(learners.as_arrays(booster)(COLUMNS), booster.decision_function(COLUMNS))


def test_the_linear_fit_matches_scikit_learn_and_shrinks_to_the_earlier_score():
    nothing, earlier = np.zeros(300), COLUMNS[:, 4]
    expected = LogisticRegression(C=1e6).fit(COLUMNS, FAKE).decision_function(COLUMNS)
    assert np.allclose(
        learners.fit_linear(COLUMNS, nothing, FAKE, 1e-6)(COLUMNS, nothing), expected, atol=0.02
    )
    assert np.allclose(learners.fit_linear(COLUMNS, earlier, FAKE, 1e6)(COLUMNS, earlier), earlier, atol=0.01)


def test_a_column_that_never_varied_is_never_read():
    scale = learners.fit_scale(np.column_stack([COLUMNS[:, 0], np.full(300, 0.1)]))
    assert scale(np.array([[0.0, 99.0]]))[0, 1] == 0


def test_the_network_matches_torch_for_one_to_ten_posts():
    torch.manual_seed(0)
    members = [network.SocialNetwork(7, 5).eval() for _ in range(2)]
    inputs = RANDOM.normal(size=(10, 10, 7)).astype(np.float32), np.tri(10, dtype=bool), COLUMNS[:10]
    expected = np.mean(
        [member(*map(torch.from_numpy, inputs)).detach().numpy() for member in members], axis=0
    )
    assert np.allclose(network.as_arrays(members)(*inputs), expected, atol=1e-5)


def test_masked_spread_ignores_absent_places():
    values = np.array([[3.0, 1.0, 8.0, 99.0], [5.0, 5.0, 5.0, 5.0]])[..., None]
    mask = np.array([[True, True, True, False], [False] * 4])
    assert masked_spread(values, mask).tolist() == [[4, 1, 3, 8], [0, 0, 0, 0]]


def test_auc_counts_ties_as_scikit_learn_does():
    probability = (COLUMNS[:, 2] / 8 + 0.5).round(1)
    assert measure(FAKE, probability)["auc"] == round(roc_auc_score(FAKE, probability), 4)
