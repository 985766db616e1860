"""Finding the fact-checks about a headline or a post.

Words make a shortlist, and a logistic regression scores each entry. The encoder reads only those that words
leave in the running, so importing encodes nothing, and most ordinary headlines never reach it.
"""

import json
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cache
from math import log1p
from pathlib import Path
from typing import NamedTuple

from ml.claims import glance
from ml.claims.encoder import Encoder
from ml.claims.factchecks.published import Published
from ml.claims.index import WordIndex
from ml.claims.pairs import Pair, Query, Scores

WEIGHTS = Path(__file__).with_name("weights.json")
CROWD = 8  # the place in the shortlist whose score shows what mere chance gives
USUAL_CROWD = 6.2  # times the logarithm of a query's length, where too few checks are stored to tell
NEAR_BEST = 0.6  # of the best word score
WORD_FOR_WORD = 100.0  # in place of log-odds
_LOOSELY = 0.95  # since a first glance counts each shared word once
_FAR_BEHIND = 2.0  # in log-odds


class Effort(NamedTuple):
    """How far a search goes. A batch of articles can afford less than one post."""

    candidates: int
    least_score: float
    above_crowd: float  # how many times the crowd's score a candidate needs,
    of_query: float  # unless it has this share of the query's words
    worth_encoding: float  # log-odds by words alone


FOR_POST = Effort(4, 8, 1.0, 0.0, -3.5)
FOR_HEADLINE = Effort(3, 12, 1.7, 0.85, 0.0)
FOR_LEAD = Effort(2, 16, 2.0, 0.75, 1.0)


class Hit(NamedTuple):
    id: int
    pair: Pair
    log_odds: float  # that the text is about this check's claim
    features: Mapping[str, float]


class Search(NamedTuple):
    words: WordIndex
    checks: Callable[[Collection[int]], Mapping[int, Published]]
    encoder: Callable[[], Encoder | None]  # asked for only when there is something to encode

    def hits(self, asked: Sequence[tuple[str, Effort]]) -> list[list[Hit]]:
        """For each text, best first."""
        encoder = cache(self.encoder)
        found = []
        for (_, effort), pairs in zip(asked, self.pairs(asked), strict=True):
            hits = [_by_words(key, pair) for key, pair in pairs.items()]
            least = max([effort.worth_encoding, *(hit.log_odds - _FAR_BEHIND for hit in hits)])
            hits = [_by_meaning(hit, encoder()) if hit.log_odds >= least else hit for hit in hits]
            found.append(sorted(hits, key=lambda hit: -hit.log_odds))
        return found

    def pairs(self, asked: Sequence[tuple[str, Effort]]) -> list[dict[int, Pair]]:
        queries = [Query(text) for text, _ in asked]
        efforts = [effort for _, effort in asked]
        hopeless = self._hopeless(queries, efforts)
        shortlists = [
            {} if at in hopeless else self._shortlist(query, efforts[at]) for at, query in enumerate(queries)
        ]
        checks = self.checks(set().union(*shortlists))
        return [
            {
                key: Pair(query, checks[key], self.words, scores)
                for key, scores in near.items()
                if key in checks
            }
            for query, near in zip(queries, shortlists, strict=True)
        ]

    def _hopeless(self, queries: Sequence[Query], efforts: Sequence[Effort]) -> set[int]:
        """The places of the queries for which no check could stand out as far as their effort asks."""
        picky = [at for at, effort in enumerate(efforts) if effort.of_query]
        bars = [
            (_LOOSELY * efforts[at].above_crowd * _usual_crowd(queries[at]), _LOOSELY * efforts[at].of_query)
            for at in picky
        ]
        reached = glance.reach(self.words, [queries[at].terms for at in picky], bars)
        return {at for at, is_reached in zip(picky, reached, strict=True) if not is_reached}

    def _shortlist(self, query: Query, effort: Effort) -> dict[int, Scores]:
        ids, scores, rarity = self.words.shortlist(query.terms, CROWD)
        if not ids:
            return {}
        best, crowd = scores[0], scores[-1] if len(scores) == CROWD else scores[0] / 3
        if self.words.padding:
            crowd = max(crowd, min(best, _usual_crowd(query)))
        standing_out = min(effort.above_crowd * crowd, effort.of_query * rarity)
        least = max(effort.least_score, NEAR_BEST * best, standing_out)
        leaders = zip(ids[: effort.candidates], scores, strict=False)
        return {key: Scores(score, best, crowd) for key, score in leaders if score >= least}


def _usual_crowd(query: Query) -> float:
    return USUAL_CROWD * log1p(len(query.terms))


def _by_words(key: int, pair: Pair) -> Hit:
    features = pair.word_features()
    if pair.word_for_word:  # of two claims that it quotes, the longer comes first
        return Hit(key, pair, WORD_FOR_WORD + 10 * features["claim_weight"], features)
    return Hit(key, pair, _weighed("words", features), features)


def _by_meaning(hit: Hit, encoder: Encoder | None) -> Hit:
    if encoder is None or hit.pair.word_for_word:
        return hit
    features = {**hit.features, **hit.pair.meaning_features(encoder)}
    return hit._replace(log_odds=_weighed("meaning", features), features=features)


def _weighed(model: str, features: Mapping[str, float]) -> float:
    weights = _weights()[model]
    return weights["bias"] + sum(weights[name] * value for name, value in features.items())


@cache
def _weights() -> dict[str, dict[str, float]]:
    weights: dict[str, dict[str, float]] = json.loads(WEIGHTS.read_bytes())
    return weights
