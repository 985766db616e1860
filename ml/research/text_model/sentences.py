"""The sentences that techniques and checkable claims are learned from."""

from pathlib import Path

import numpy as np
from pydantic import BaseModel

from ml.corpora.folder import read_rows
from ml.inputs.normalise import normalise
from ml.research.text_model.examples import Examples
from ml.text.prose import Line, read_prose, tokens_of

TECHNIQUE_FILE, CLAIM_FILE = "ptc_2020", "claimbuster"
_ARTICLES, _FROM_EACH = 3_600, 25


class LabelledSentence(BaseModel):
    text: str
    labels: list[str]
    split: str
    article_id: str = ""
    spans: list[tuple[int, int, str]] = []  # the words that carry each label

    @property
    def tokens(self) -> list[str]:
        return tokens_of(normalise(self.text).lower())


def read_sentences(data: Path, name: str) -> list[LabelledSentence]:
    """Empty if the file is not there."""
    return [row for row in read_rows(data / "sentences", name, LabelledSentence) if row.tokens]


def unlabelled_sentences(examples: Examples) -> list[Line]:
    """From false and sound articles alike, so that a grave subject does not come to mean loaded words."""
    places = np.flatnonzero(examples.sampled & ~examples.satire)
    shares = examples.weights(places, examples.fake[places], {}, evening=0.25)
    chosen = np.random.default_rng(0).choice(places, min(_ARTICLES, len(places)), replace=False, p=shares)
    articles = (read_prose(examples.stories[at].title, examples.stories[at].text) for at in chosen)
    return [line for lines in articles for line in [own for own in lines if own.quotable][:_FROM_EACH]]
