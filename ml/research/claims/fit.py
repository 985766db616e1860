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

from ml.claims.classifiers import WEIGHTS, Name, all_weights, softmax
from ml.claims.models.runtime import Floats, Models, default_cache_folder, models_in
from ml.claims.passages import joined, one_line, passages_of
from ml.claims.search import Checks, candidates, opening, unranked
from ml.claims.stances import STANCES, Features, attitude_features, features_of
from ml.claims.topics import TOPICS
from ml.research.claims.data import ClaimData, Pair
from ml.research.claims.examples import (
    altered,
    framed,
    news_as_posts,
    query,
    remarks,
    searchable,
    with_remarks,
    written,
)
from ml.research.claims.topics import labelled

Weights = dict[str, Floats]

_POSTS, _NEWS, _REMARKS = 2_400, 1_600, 700
_SAME_HOAX = 0.7  # the cosine of two claims, above which the second may be right for a post too
_NETWORKS, _HIDDEN = 5, 24
_EVERYDAY_WEIGHT = 4
_TEMPERED = 0.7  # a network's log-odds are too bold on texts that it has not seen
_WORDING_FEATURES = 9  # the first of a candidate's, followed by whether its language differs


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
    entailed, cosines = softmax(features.meaning[:, :3])[:, 0].tolist(), features.meaning[:, 4].tolist()
    shares = features.wording[:, 0].tolist()
    labels = np.array(list(map(_what_is_said, examples, entailed, cosines, shares)))
    out_of_fold, known = np.zeros((len(labels), len(STANCES)), np.float32), labels >= 0
    for seen, unseen in GroupKFold(5).split(labels, groups=[example.claim for example in examples]):
        fold = linear("state", features.states[seen[known[seen]]], labels[seen[known[seen]]])
        out_of_fold[unseen] = features.states[unseen] @ fold["state.output"] + fold["state.output_bias"]
    # Few real pairs are in two languages, so each is also learned without the wording that it shares.
    translated = Features(*features[:-1], np.ones_like(features.is_translated))
    rows = np.vstack([features.beside(out_of_fold), translated.beside(out_of_fold)])
    both = np.r_[labels, list(map(_what_is_said, examples, entailed, cosines, [0.0] * len(shares)))]
    network = _network("stance", rows[both >= 0], both[both >= 0])
    return linear("state", features.states[known], labels[known]) | network


def _what_is_said(example: Example, entailed: float, cosine: float, share: float) -> int:
    """The stance's number, attitude apart, or -1 where the label is in doubt.

    A post that was merely matched with a check often leaves its claim to a picture, or repeats another
    check of the same hoax as well.
    """
    stance = "repeats" if example.source == "framed" else example.stance
    is_judged = example.source == "factgpt"
    if stance == "repeats" and not is_judged and entailed < 0.1:
        if cosine < 0.65 and share < 0.45:
            stance = "mentions"
        elif cosine < 0.75 and share < 0.6:
            return -1
    if entailed > 0.5 and (
        stance == "denies" or (example.source.endswith("another claim") and cosine > 0.55)
    ):
        return -1
    return STANCES.index(stance)


def fit_attitude(examples: Sequence[Example], models: Models) -> Weights:
    """On texts that say their claim, since no other is asked about."""
    sources = ("checkthat2025", "debunks", "emergent", "factgpt", "framed", "questions")
    pool = [e for e in examples if e.source in sources and (e.stance != "mentions" or e.source == "framed")]
    entailed = softmax(models.entail([(example.text, example.claim) for example in pool]).logits)[:, 0]
    kept = [
        example
        for number, (example, chance) in enumerate(zip(pool, entailed, strict=True))
        if chance > 0.3 or (example.source != "checkthat2025" and number % 2)
    ]
    rows = attitude_features(models, [(example.text, example.claim) for example in kept])
    return linear("attitude", rows, [STANCES.index(example.stance) for example in kept], strength=0.005)


def fit_remark(data: ClaimData, models: Models) -> Weights:
    labels = remarks(data)
    return _network("remark", models.encode(list(labels)), list(labels.values()))


def rumour_examples(data: ClaimData, models: Models) -> tuple[Floats, list[bool]]:
    posts = [post.text for post in [*data.pairs("checkthat2025")[:_POSTS], *data.pairs("factgpt")]]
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
    save(fit_remark(data, models))
    # A network knows its own examples by heart, so the ranker learns beside a linear model of them.
    rumours = rumour_examples(data, models)
    save(linear("rumour", *rumours, strength=0.002))
    save(fit_relevance(data, checks, models))
    save(fit_rumour(*rumours))
    examples = list(stance_examples(data, checks, models))
    remarked = _given("framed", list(with_remarks(data, 500)))
    save(fit_stance(examples, models) | fit_attitude([*examples, *remarked], models))


if __name__ == "__main__":
    fit(Path(sys.argv[1]), models_in(default_cache_folder()))
