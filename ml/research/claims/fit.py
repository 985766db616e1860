"""Fits the classifiers of claim matching and saves them in the package. It takes about 20 minutes.

python -m ml.research.claims.fit CORPORA
"""

import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import safetensors.numpy
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold
from sklearn.neural_network import MLPClassifier

from ml.claims.classifiers import WEIGHTS, Name, all_weights
from ml.claims.models.runtime import Floats, Models, default_cache_folder, models_in
from ml.claims.passages import joined, one_line, passages_of
from ml.claims.search import Checks, candidates, unranked
from ml.claims.stances import STANCES, Features, features_of
from ml.claims.topics import TOPICS
from ml.research.claims.data import ClaimData, Pair
from ml.research.claims.examples import altered, framed, news_as_posts, query, searchable
from ml.research.claims.topics import labelled

Weights = dict[str, Floats]

_POSTS, _NEWS = 2_400, 1_600
_SAME_HOAX = 0.7  # the cosine of two claims, above which the second may be right for a post too
_NETWORKS, _HIDDEN = 5, 24
_WORDING_FEATURES = 6  # the first of a candidate's, followed by whether its language differs


class Example(NamedTuple):
    source: str
    text: str
    claim: str
    stance: str


def fit_relevance(data: ClaimData, checks: Checks, models: Models) -> Weights:
    posts = [
        *data.pairs("checkthat2025")[:_POSTS],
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
    for found in unranked(checks, [query(text) for text in news_as_posts(data, _NEWS)]):
        rows += [candidate.features for candidate in found]
        labels += [False] * len(found)
    table, right = np.array(rows, np.float32), np.array(labels)
    translated = _as_if_translated(table, right)
    return _network("relevance", np.vstack([table, translated]), np.r_[right, [True] * len(translated)])


def _as_if_translated(table: Floats, right: Any) -> Floats:
    """Few real posts have a check in another language, so some right pairs lose their shared wording."""
    wording, meaning, crowd = slice(_WORDING_FEATURES - 1), _WORDING_FEATURES + 1, _WORDING_FEATURES + 3
    chance = np.random.default_rng(0)
    rows: Floats = table[right & (table[:, meaning] > 0.6)][::2].copy()
    foreign = table[table[:, _WORDING_FEATURES] == 1]
    donors = foreign[chance.integers(len(foreign), size=len(rows))]
    rows[:, wording] = donors[:, wording] + chance.random((len(rows), 1)) * 0.3 * rows[:, wording]
    rows[:, _WORDING_FEATURES - 1] = rows[:, 1] + 0.7 * rows[:, meaning]
    rows[:, _WORDING_FEATURES], rows[:, crowd] = 1, donors[:, crowd]
    return rows


def stance_examples(data: ClaimData, checks: Checks, models: Models) -> Iterator[Example]:
    yield from _searched("checkthat2025", data.pairs("checkthat2025")[:_POSTS], checks, models)
    yield from _searched("factgpt", data.pairs("factgpt"), checks, models)
    yield from _searched("snopes", data.snopes_posts()[:400], checks, models)
    yield from _searched("debunks", data.debunks()[:1_000], checks, models)
    yield from _given("emergent", [pair for pair in data.pairs("emergent") if pair.stance != "neutral"][:600])
    yield from _given("framed", list(framed(data, 7)))
    snopes = [check for check in data.own_checks() if check.publisher == "Snopes"]
    titled = (Pair(check.title or "", check, "repeats", "en") for check in snopes)
    yield from _given("questions", [pair for pair in titled if pair.text.endswith("?")][:400])
    by_kind = defaultdict(list)
    for kind, pair in altered(data.own_checks()[:6_000]):
        if len(pair.text) < 140:
            by_kind[kind].append(pair)
    for kind, pairs in by_kind.items():
        yield from _given(kind, pairs[: 500 if kind == "another name" else 200])
    news = news_as_posts(data, _NEWS)
    nearest = [found[0] for found in candidates(checks, [query(text) for text in news]) if found]
    for candidate in sorted(nearest, key=lambda candidate: -candidate.relevance)[:700]:
        yield Example("news", candidate.passage, candidate.claim, "unrelated")
    # What a fact-checker found true does not repeat a claim that was found false, however alike they are.
    true = [check.statement for check in snopes if check.rating == "true"]
    rivals = [
        next((c for c in found if c.check.rating in ("false", "pants-fire")), None)
        for found in candidates(checks, [query(text) for text in true])
    ]
    for rival in sorted(filter(None, rivals), key=lambda candidate: -candidate.relevance)[:500]:
        yield Example(
            "true claims", rival.passage, rival.claim, "mentions" if rival.relevance > 0 else "unrelated"
        )


def _given(source: str, pairs: Sequence[Pair]) -> Iterator[Example]:
    for pair in pairs:
        if passages := passages_of(sentences := query(pair.text).sentences):
            yield Example(
                source, joined(sentences[: passages[0].stop]), one_line(pair.check.statement), pair.stance
            )


def _searched(source: str, pairs: Sequence[Pair], checks: Checks, models: Models) -> Iterator[Example]:
    """Each text with its own claim where search finds that, and with the best claim of another story."""
    for pair, found in zip(pairs, candidates(checks, [query(pair.text) for pair in pairs]), strict=True):
        right, *vectors = models.encode([one_line(pair.check.statement), *(c.claim for c in found[:5])])
        if own := next((c for c in found[:5] if c.check.key == pair.check.key), None):
            yield Example(source, own.passage, own.claim, pair.stance.replace("neutral", "mentions"))
        others = (c for c, vector in zip(found, vectors, strict=False) if vector @ right < _SAME_HOAX)
        if (other := next(others, None)) and other.relevance > -3:
            yield Example(f"{source}, another claim", other.passage, other.claim, "unrelated")


def fit_stance(examples: Sequence[Example], models: Models) -> Weights:
    features = features_of(models, [(example.text, example.claim) for example in examples])
    labels = np.array([STANCES.index(example.stance) for example in examples])
    out_of_fold = np.zeros((len(labels), len(STANCES)), np.float32)
    for seen, unseen in GroupKFold(5).split(labels, groups=[example.claim for example in examples]):
        fold = linear("state", features.states[seen], labels[seen])
        out_of_fold[unseen] = features.states[unseen] @ fold["state.output"] + fold["state.output_bias"]
    translated = Features(*features[:-1], np.ones_like(features.is_translated))
    rows = np.vstack([features.beside(out_of_fold), translated.beside(out_of_fold)])
    return linear("state", features.states, labels) | _network("stance", rows, np.r_[labels, labels])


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
    WEIGHTS.write_bytes(safetensors.numpy.save((all_weights() if WEIGHTS.exists() else {}) | new))
    all_weights.cache_clear()


def fit(corpora: Path, models: Models) -> None:
    data = ClaimData(corpora, held_out=False)
    checks = searchable(data.checks, models)
    save(fit_topics(data, models))
    save(fit_relevance(data, checks, models))
    save(fit_stance(list(stance_examples(data, checks, models)), models))


if __name__ == "__main__":
    fit(Path(sys.argv[1]), models_in(default_cache_folder()))
