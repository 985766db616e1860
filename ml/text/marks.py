"""Choosing the sentences to show: those behind the verdict, and the claims worth checking."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from ml.schema.results import Sentence
from ml.text.ngrams import Floats
from ml.text.prose import Line
from ml.text.rhetoric import TECHNIQUES

MOST_MARKS = 3
LIKELY_TECHNIQUE, LIKELY_CLAIM = 0.5, 0.6
_CLAIM_TOKENS = range(8, 61)
# A sentence that opens so leans on the one before it, and cannot be checked alone.
_DEPENDENT = frozenset(
    {"he", "she", "it", "they", "his", "her", "its", "their", "that", "those", "these", "this"}
)


def marked(
    lines: Sequence[Line], pulls: Floats, chances: Floats, suspect: bool
) -> tuple[list[Sentence], dict[str, int]]:
    """The sentences to mark, named ones first, and how many of the whole text use each technique.

    Only a sentence that pulls toward the verdict is marked, and only a suspect text has techniques named.
    """
    toward = pulls if suspect else -pulls
    order = [at for at in np.argsort(-toward).tolist() if toward[at] > 0 and lines[at].quotable]
    chances = chances * (chances > LIKELY_TECHNIQUE)
    surest, likeliest = chances.max(1).tolist(), chances.argmax(1).tolist()
    names = {at: TECHNIQUES[likeliest[at]] for at in order if suspect and surest[at]}
    order.sort(key=lambda at: -surest[at] if at in names else 0)
    sentences = [
        Sentence(text=lines[at].original, weight=round(pulls[at], 4), technique=names.get(at))
        for at in order[:MOST_MARKS]
    ]
    return sentences, dict(Counter(names.values()).most_common())


def claims(lines: Sequence[Line], chances: Floats) -> list[str]:
    """The likeliest claims that stand by themselves, in the article's order."""
    likely = [at for at in np.argsort(-chances).tolist() if chances[at] > LIKELY_CLAIM]
    return [
        lines[at].original for at in sorted([at for at in likely if _stands_alone(lines[at])][:MOST_MARKS])
    ]


def _stands_alone(line: Line) -> bool:
    tokens = line.tokens
    return (
        line.quotable and len(tokens) in _CLAIM_TOKENS and tokens[0] not in _DEPENDENT and "?" not in tokens
    )
