"""Fits the classifiers that stand on the encoder, and saves them in the package. It takes ten minutes.

python -m ml.research.claims.fit CORPORA
"""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import safetensors.numpy
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier

from ml.claims.classifiers import WEIGHTS, Name, all_weights
from ml.claims.models.runtime import Floats, Models, default_cache_folder, models_in
from ml.claims.passages import one_line
from ml.claims.search import Checks, opening, unranked
from ml.claims.topics import TOPICS
from ml.research.claims.data import ClaimData
from ml.research.claims.examples import news_as_posts, query, searchable, written
from ml.research.claims.topics import labelled

Weights = dict[str, Floats]

_NEWS, _REMARKS = 4_000, 1_200
_SAME_HOAX = 0.7  # the cosine of two claims, above which the second may be right for a post too
_NETWORKS, _HIDDEN = 5, 24
_EVERYDAY_WEIGHT = 4
_TEMPERED = 0.7  # a network's log-odds are too bold on texts that it has not seen
_WORDING_FEATURES = 9  # the first of a candidate's, followed by whether its language differs


def fit_relevance(data: ClaimData, checks: Checks, models: Models) -> Weights:
    posts = [
        *data.pairs("checkthat2025"),
        *data.snopes_posts(),
        *data.pairs("factgpt"),
        *data.debunks()[:300],
    ]
    rows, labels = [], []
    for post, found in zip(posts, unranked(checks, [query(post.text) for post in posts]), strict=True):
        right, *others = models.encode([one_line(post.check.statement), *(c.claim for c in found)])
        for candidate, vector in zip(found, others, strict=True):
            if (is_right := candidate.check.key == post.check.key) or vector @ right < _SAME_HOAX:
                rows.append(candidate.features)
                labels.append(is_right)
    for found in unranked(
        checks, [query(text) for text in [*news_as_posts(data, _NEWS), *data.remarks()[:_REMARKS]]]
    ):
        rows += [candidate.features for candidate in found]
        labels += [False] * len(found)
    table, right = np.array(rows, np.float32), np.array(labels)
    translated = _as_if_translated(table, right)
    return _network("relevance", np.vstack([table, translated]), np.r_[right, [True] * len(translated)])


def _as_if_translated(table: Floats, right: Any) -> Floats:
    """Few real posts have a check in another language, so some right pairs lose their shared wording."""
    wording, meaning, crowd = slice(_WORDING_FEATURES - 1), _WORDING_FEATURES + 1, _WORDING_FEATURES + 3
    chance = np.random.default_rng(0)
    rows: Floats = table[right & (table[:, meaning] > 0.72)][::2].copy()
    foreign = table[table[:, _WORDING_FEATURES] == 1]
    donors = foreign[chance.integers(len(foreign), size=len(rows))]
    rows[:, wording] = donors[:, wording] + chance.random((len(rows), 1)) * 0.3 * rows[:, wording]
    rows[:, _WORDING_FEATURES - 1] = rows[:, 1] + 0.7 * rows[:, meaning]
    rows[:, _WORDING_FEATURES], rows[:, crowd] = 1, donors[:, crowd]
    return rows


def rumour_examples(data: ClaimData, models: Models) -> tuple[Floats, list[bool]]:
    posts = [post.text for post in [*data.pairs("checkthat2025"), *data.pairs("factgpt")]]
    others = [
        *news_as_posts(data, _NEWS),
        *data.remarks()[:_REMARKS],
        *written("everyday") * _EVERYDAY_WEIGHT,
    ]
    openings = [opening(query(text)) for text in [*posts, *others]]
    return models.encode(openings), [True] * len(posts) + [False] * len(others)


def fit_rumour(rows: Floats, labels: Sequence[bool]) -> Weights:
    weights = _network("rumour", rows, labels)
    return {name: values * _TEMPERED if "output" in name else values for name, values in weights.items()}


def fit_topics(data: ClaimData, models: Models) -> Weights:
    claims = [one_line(check.statement) for check in data.checks]
    fitted = []
    for topic in TOPICS:
        labels = labelled(topic, claims)
        fitted.append(linear("topic", models.encode(list(labels)), list(labels.values()), strength=0.02))
    return {name: np.concatenate([one[name] for one in fitted], axis=-1) for name in fitted[0]}


def linear(name: Name, rows: Floats, labels: Any, strength: float = 0.003) -> Weights:
    mean, spread = rows.mean(axis=0), rows.std(axis=0)
    model = LogisticRegression(C=strength, max_iter=300).fit((rows - mean) / spread, labels)
    output = model.coef_.T / spread[:, None]
    return {f"{name}.output": output, f"{name}.output_bias": model.intercept_ - mean @ output}


def _network(name: Name, rows: Floats, labels: Any) -> Weights:
    """The mean of a few small networks, written as one wide one."""
    mean, spread = rows.mean(axis=0), rows.std(axis=0)
    networks = [
        MLPClassifier(
            (_HIDDEN,), alpha=0.03, batch_size=256, learning_rate_init=0.004, tol=5e-4, random_state=seed
        ).fit((rows - mean) / spread, labels)
        for seed in range(_NETWORKS)
    ]
    hidden = np.hstack([network.coefs_[0] for network in networks]) / spread[:, None]
    return {
        f"{name}.hidden": hidden,
        f"{name}.hidden_bias": np.hstack([network.intercepts_[0] for network in networks]) - mean @ hidden,
        f"{name}.output": np.vstack([network.coefs_[1] for network in networks]) / _NETWORKS,
        f"{name}.output_bias": np.mean([network.intercepts_[1] for network in networks], axis=0),
    }


def save(weights: Weights) -> None:
    """Beside those that are saved already. Each classifier is fitted on what the ones before it give."""
    new = {name: np.ascontiguousarray(values, np.float32) for name, values in weights.items()}
    replaced = {name.partition(".")[0] for name in new}
    saved = all_weights() if WEIGHTS.exists() else {}
    kept = {name: values for name, values in saved.items() if name.partition(".")[0] not in replaced}
    WEIGHTS.write_bytes(safetensors.numpy.save(kept | new))
    all_weights.cache_clear()


def fit(corpora: Path, models: Models) -> None:
    data = ClaimData(corpora, held_out=False)
    checks = searchable(data.checks, models)
    save(fit_topics(data, models))
    # A network knows its own examples by heart, so the ranker learns beside a linear model of them.
    rumours = rumour_examples(data, models)
    save(linear("rumour", *rumours, strength=0.002))
    save(fit_relevance(data, checks, models))
    save(fit_rumour(*rumours))


if __name__ == "__main__":
    fit(Path(sys.argv[1]), models_in(default_cache_folder()))
