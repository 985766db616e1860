"""The retrained model as it is served: a weighted sum of named features, and one rule for when it applies.

The rule: a part of the model may raise an article's probability only as far as that part's evidence is tied
to the stories labelled false, and lower it only as far as the article is tied to those labelled real.
The two parts are the article (its wording and its site) and its sharing.
With no tie, the shipped model's result stands.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import orjson
from safetensors.numpy import load, save

from ml.retrained.features import (
    Features,
    Likeness,
    sharer_features,
    site_features,
    social_features,
    wording_features,
)
from ml.retrained.grams import Floats, Grams, article_grams
from ml.retrained.posts import post_rows
from ml.verdict.evidence import Evidence
from ml.verdict.signals.sharers import sharer_records, stories_term
from ml.verdict.signals.source import record_term, site_record

SHARING = ("sharers", "social")
# In standard deviations above mainstream news: where a tie in wording starts, to false stories and to real
# ones, and how much later it is full.
TIE_START, TIE_WIDTH = np.array([2.0, 1.0]), 1.5
FULL_TIE = 0.5  # summed over the sharers: an only story is enough, and one of a hundred is not


class Wording(NamedTuple):
    """Tells the false labelled stories, and the real ones, from each other and from mainstream news."""

    rarity: Floats  # of each n-gram
    weights: Floats  # [n-grams, false and real]
    mainstream_mean: Floats  # [body and title, false and real]
    mainstream_spread: Floats  # [a title alone and a whole article, false and real]

    def read(self, articles: Sequence[Grams], scores: Floats | None = None) -> Likeness:
        """Training gives the `scores`, since its own must come from outside each article's fold."""
        if scores is None:
            scores = np.array([grams.values(self.rarity) @ self.weights[grams.ids] for grams in articles])
        extent = np.array([grams.extent() for grams in articles])
        spread = self.mainstream_spread[(extent[:, 0] > 0).astype(int)]
        return Likeness(*((scores - extent @ self.mainstream_mean) / spread).T, *extent.T)

    def ties(self, likeness: Likeness) -> Floats:
        """[articles, false and real], from 0 to 1."""
        beyond = np.column_stack([likeness.false, likeness.real]) - TIE_START
        return np.asarray(np.clip(beyond / TIE_WIDTH, 0, 1))


def record_ties(records: Sequence[tuple[int, int]]) -> Floats:
    """To false and to real stories. A better record only weakens the first and strengthens the second."""
    false = sum(fake / (fake + real + 1) for fake, real in records)
    true = sum(real / (fake + real + 1) for fake, real in records)
    return np.array([min(false / FULL_TIE, 1), min(true / FULL_TIE, 1)])


def sharer_ties(evidence: Evidence) -> Floats:
    return record_ties([(record.fake_stories, record.real_stories) for record in sharer_records(evidence)])


def site_ties(evidence: Evidence) -> Floats:
    """Sound outlets have published the odd false story too, so that tie takes several, and few real ones."""
    fake, real = site_record(evidence.source)
    return np.array([min(max((fake - 2 * real - 1) / 3, 0), 1), record_ties([(fake, real)])[1]])


def share_that_applies(change: Floats, to_false: Floats, to_real: Floats) -> Floats:
    """The rule."""
    return np.where(change > 0, to_false, to_real)


@dataclass(frozen=True)
class RetrainedModel:
    wording: Wording
    weights: Mapping[str, float]  # by the name of the feature; too few labels leave a signal's out
    network: bytes | None = None  # attention and a GRU over the first posts, as ONNX

    def terms(self, batch: Sequence[Evidence], contents: Sequence[float]) -> list[dict[str, float]]:
        if not batch:
            return []
        likeness = self.wording.read([article_grams(evidence) for evidence in batch])
        wording = wording_features(np.array(contents), likeness)
        terms = self.article_terms(batch, wording, likeness)
        if any(name.startswith("sharers/") for name in self.weights) and any(e.window for e in batch):
            features = sharer_features(batch)
            if self.network:
                posts = post_rows(batch)
                network = self._session.run(None, {"posts": posts})[0]
                features |= social_features(posts, network, wording, terms, site_features(batch))
            terms |= self._sharing_terms(batch, features, likeness)
        columns = {name: values.tolist() for name, values in terms.items()}
        return [{name: values[row] for name, values in columns.items()} for row in range(len(batch))]

    def article_terms(self, batch: Sequence[Evidence], wording: Features, likeness: Likeness) -> Features:
        """What the wording and the site add, whoever shares the article."""
        shipped = np.array([(0, record_term(evidence.source)) for evidence in batch]).T
        fitted = [self._weigh("local_content", wording), self._weigh("source", site_features(batch))]
        changes = np.array(fitted) - shipped
        by_site = np.array([site_ties(evidence) for evidence in batch])
        applies = share_that_applies(changes.sum(0), *np.maximum(self.wording.ties(likeness), by_site).T)
        return dict(zip(("local_content", "source"), shipped + applies * changes, strict=True))

    def _sharing_terms(self, batch: Sequence[Evidence], features: Features, likeness: Likeness) -> Features:
        shipped = np.array([(stories_term(evidence), 0) for evidence in batch]).T
        changes = np.array([self._weigh(signal, features) for signal in SHARING]) - shipped
        to_false, to_real = np.array([sharer_ties(evidence) for evidence in batch]).T
        # Wording that is like the real stories lets even strangers vouch. Nothing lets them accuse.
        to_real = np.maximum(to_real, self.wording.ties(likeness)[:, 1])
        applies = share_that_applies(changes.sum(0), to_false, to_real) * [bool(e.window) for e in batch]
        return dict(zip(SHARING, shipped + applies * changes, strict=True))

    def _weigh(self, signal: str, features: Features) -> Floats:
        own = (self.weights[name] * values for name, values in features.items() if name.startswith(signal))
        return sum(own, np.zeros(len(next(iter(features.values())))))

    @cached_property
    def _session(self) -> Any:
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # the network is too small to gain from more
        return onnxruntime.InferenceSession(self.network, options, providers=["CPUExecutionProvider"])

    def to_files(self) -> dict[str, bytes]:
        files = {
            "weights.json": orjson.dumps(self.weights),
            "wording.safetensors": save(self.wording._asdict()),
        }
        return files | ({"social.onnx": self.network} if self.network else {})

    @classmethod
    def from_files(cls, files: Mapping[str, bytes]) -> "RetrainedModel":
        wording = Wording(**load(files["wording.safetensors"]))
        return cls(wording, orjson.loads(files["weights.json"]), files.get("social.onnx"))
