"""Fits the model of a headline's voice: python -m ml.research.coverage.voice CORPORA"""

import random
import sys
import tomllib
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import safetensors.numpy
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import MultiLabelBinarizer

from ml.claims.coverage.voice import BUCKETS, WEIGHTS, added_words
from ml.claims.passages import one_line
from ml.research.claims.data import ClaimData
from ml.research.claims.stance_examples import INVENTED, invented_in, strict_examples

Headline = tuple[str, str, bool]  # with its claim, and whether it states that in its own voice

_OF_NEWS = ("headlines", "reports", "events", "people", "business")
_EACH_FRAME = 12
_FEWEST_CLAIMS = 4  # a word that fewer claims' headlines add tells their topic, not their voice


def headlines(corpora: Path) -> list[Headline]:
    real = [
        (one_line(pair.text), one_line(pair.check.claim), pair.stance == "repeats")
        for pair in ClaimData(corpora, held_out=False).pairs("emergent")
    ]
    invented = [
        (example.text, example.claim, example.labels == ("asserts",))
        for example in [*invented_in(INVENTED), *strict_examples()]
        if example.source in _OF_NEWS and example.labels[0] not in ("partial", "unrelated")
    ]
    return [*real, *invented, *_framed([headline for headline in invented if headline[2]])]


def _framed(flat: Sequence[Headline]) -> Iterator[Headline]:
    chance = random.Random(0)
    for by_stance in tomllib.loads(Path(__file__).with_name("frames.toml").read_text("utf-8")).values():
        for stance, frames in by_stance.items():
            for frame in frames:
                for text, claim, _ in chance.sample(flat, _EACH_FRAME):
                    words = text.rstrip(".").split()
                    parts = [words] if frame.count("{}") == 1 else [words[:2], words[2:]]
                    yield frame.format(*map(" ".join, parts)), claim, stance == "confirms"


def fit(corpora: Path) -> None:
    texts, claims, labels = zip(*headlines(corpora), strict=True)
    added = list(map(added_words, texts, claims))
    uses = Counter(
        word for word, _ in {(w, c) for words, c in zip(added, claims, strict=True) for w in words}
    )
    table = MultiLabelBinarizer(classes=range(BUCKETS), sparse_output=True).fit_transform(
        [word for word in words if uses[word] >= _FEWEST_CLAIMS] for words in added
    )
    model = LogisticRegression(C=0.5, max_iter=300).fit(table, labels)
    weights = {"words": model.coef_[0], "bias": model.intercept_}
    WEIGHTS.write_bytes(safetensors.numpy.save({name: w.astype(np.float32) for name, w in weights.items()}))


if __name__ == "__main__":
    fit(Path(sys.argv[1]))
