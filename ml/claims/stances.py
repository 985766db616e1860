"""What a text does with a claim: repeats it, denies it, mentions it, or has nothing to do with it.

Two questions are asked. Does the text say what the claim says? A small network weighs the entailment model's
reading of the pair, the closeness of their meanings, and the letters, numbers and names that they share. And
does its writer stand by that? The entailment model alone takes "X. This is a hoax." to imply X, so a
classifier reads the text a second time, for its attitude.
"""

from collections.abc import Sequence
from functools import cache
from math import log
from typing import Literal, NamedTuple, get_args

import numpy as np

from ml.claims.classifiers import logits, softmax
from ml.claims.models.runtime import Floats, Models
from ml.claims.overlap import Wording
from ml.claims.passages import is_question, sentences_of

Stance = Literal["repeats", "denies", "mentions", "unrelated"]
STANCES: tuple[Stance, ...] = get_args(Stance)

REPEATS, DENIES, RELATED = 0.68, 0.4, 0.5
_CALLED_FALSE = "Someone says that a claim is false."
_NOT_IMPLIED = 0.05
_SURELY_SAID, _SAME_GIST, _RUMOUR = 0.9, 0.85, 0.5  # a probability, a cosine and log-odds
REMARK_CHARS = 70
_RESTATED = 0.5  # the cosine from which a sentence is a part of the claim, and no remark on it
_MOST_SENTENCES = 8
_MOST_COUNTED = 3


class Reading(NamedTuple):
    stance: Stance
    repeats: float  # each of these is a probability
    denies: float
    related: float


class Features(NamedTuple):
    """A row for each pair."""

    states: Floats
    meaning: Floats
    wording: Floats  # says little where the two are in different languages
    is_translated: Floats

    def beside(self, state_logits: Floats) -> Floats:
        wording = self.wording * (1 - self.is_translated)
        return np.hstack([state_logits, self.meaning, wording, self.is_translated])


def read_stances(models: Models, pairs: Sequence[tuple[str, str]]) -> list[Reading]:
    """For each text and claim, in any two languages. A text is a passage of up to about a hundred words."""
    if not pairs:
        return []
    features = features_of(models, pairs)
    chances = softmax(logits("stance", features.beside(logits("state", features.states))))
    entailed, cosines = softmax(features.meaning[:, :3])[:, 0], features.meaning[:, 4]
    # A rumour is often passed on in fewer words than its check has. A sober text that says less means less.
    rumours = logits("rumour", models.encode([text for text, _ in pairs]))[:, 0]
    is_gist = (chances[:, 0] >= _SURELY_SAID) & (cosines >= _SAME_GIST) & (rumours >= _RUMOUR)
    omits = ~is_gist & list(map(_says_less, pairs, entailed))
    chances[omits, 2] += chances[omits, 0]
    chances[omits, 0] = 0
    related = np.flatnonzero(1 - chances[:, -1] >= RELATED)
    attitudes = read_attitudes(models, [pairs[row] for row in related.tolist()])
    asks = [is_question(pairs[row][0]) and len(sentences_of(pairs[row][0])) == 1 for row in related.tolist()]
    attitudes[asks] = 1, 0, 0  # to ask whether something is true is not to dispute it
    # What the text says, or says in part, it repeats only as far as it stands by it.
    said, partly_said = chances[related, 0], chances[related, 2]
    chances[related, 0] = said * attitudes[:, 0]
    chances[related, 1] += (said + partly_said) * attitudes[:, 1]
    return [_reading(repeats, denies, 1 - unrelated) for repeats, denies, _, unrelated in chances.tolist()]


def _says_less(pair: tuple[str, str], entailed: float) -> bool:
    """Real posts leave much unsaid, so the network forgives "X owns land" for "X owns most of the land"."""
    text, claim = pair
    return len(text) < len(claim) and entailed < _NOT_IMPLIED


def read_attitudes(models: Models, pairs: Sequence[tuple[str, str]]) -> Floats:
    """For each text and claim, the chances that the writer holds it, calls it false, or only reports it."""
    attitudes = softmax(logits("attitude", attitude_features(models, pairs)))
    disowned = np.array([_disowned_in_a_remark(models, *pair) for pair in pairs], np.float32)
    attitudes *= 1 - disowned[:, None]
    attitudes[:, 1] += disowned
    return attitudes


def _disowned_in_a_remark(models: Models, text: str, claim: str) -> float:
    """A few words such as "Pure invention." are drowned by the claim beside them, so each is read alone."""
    if len(sentences := sentences_of(text)) < 2:
        return 0.0
    vectors = models.encode([*sentences, claim])
    cosines = vectors[:-1] @ vectors[-1]
    is_remark = (cosines < min(_RESTATED, cosines.max())) & [len(s) <= REMARK_CHARS for s in sentences]
    log_odds = logits("remark", vectors[:-1][is_remark])
    return float(1 / (1 + np.exp(-log_odds.max()))) if is_remark.any() else 0.0


def attitude_features(models: Models, pairs: Sequence[tuple[str, str]]) -> Floats:
    """The claim's own meaning is taken away, since a claim may itself call something a hoax."""
    rows = {text: row for row, text in enumerate(dict.fromkeys(text for text, _ in pairs))}
    states = models.entail([(text, _CALLED_FALSE) for text in rows]).states[[rows[text] for text, _ in pairs]]
    added = models.encode([text for text, _ in pairs]) - models.encode([claim for _, claim in pairs])
    return np.hstack([states, added])


def features_of(models: Models, pairs: Sequence[tuple[str, str]]) -> Features:
    pieces = {text: [text, *sentences_of(text)[:_MOST_SENTENCES]] for text, _ in pairs}
    texts = list({piece for text, claim in pairs for piece in (claim, *pieces[text])})
    vectors = dict(zip(texts, models.encode(texts), strict=True))
    entailments = models.entail(pairs)
    wording_of = cache(Wording)
    meaning, wording, is_translated = [], [], []
    for text, claim in pairs:
        cosines = [float(vectors[piece] @ vectors[claim]) for piece in pieces[text]]
        said, claimed = wording_of(text), wording_of(claim)
        lacks, adds = claimed.numbers - said.numbers, said.numbers - claimed.numbers
        numbers = bool(lacks), bool(lacks and adds), bool(said.numbers & claimed.numbers)
        meaning.append([cosines[0], max(cosines), log(len(text) + 1), log(len(claim) + 1), *numbers])
        wording.append(_shared_wording(said, claimed))
        is_translated.append([said.is_in_another_language_than(claimed)])
    return Features(
        entailments.states,
        np.hstack([entailments.logits, meaning], dtype=np.float32),
        np.array(wording, np.float32),
        np.array(is_translated, np.float32),
    )


def _shared_wording(said: Wording, claimed: Wording) -> list[float]:
    lacks, adds = claimed.names_not_in(said), said.names_not_in(claimed)
    return [
        claimed.share_in(said),
        said.share_in(claimed),
        lacks / max(len(claimed.names), 1),
        min(lacks, _MOST_COUNTED),
        min(adds, _MOST_COUNTED),
        bool(lacks and adds),
    ]


def _reading(repeats: float, denies: float, related: float) -> Reading:
    stance: Stance = "mentions"
    if repeats >= REPEATS:
        stance = "repeats"
    elif related < RELATED:
        stance = "unrelated"
    elif denies >= DENIES:
        stance = "denies"
    return Reading(stance, repeats, denies, related)
