"""Finding the fact-checks about a headline or a post.

Words make a shortlist, and the encoder reads only the entries that they leave in doubt. So importing encodes
nothing, and most ordinary headlines never reach the encoder. Tuned on CheckThat's train queries.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from math import inf, log
from typing import NamedTuple

from ml.factchecks.encoder import Encoder
from ml.factchecks.index import Shortlist, WordIndex
from ml.factchecks.words import clean_query

SHORTLIST, SHORTLIST_WHEN_SHOWING = 20, 3
NEAR_BEST, CLOSE_RIVAL = 0.55, 0.7  # of the best word score, and of a match's
# A word score is promising when it is high, or accounts for most of a short query.
PROMISING, LEAST_PROMISING, MOST_OF_QUERY = 20.0, 10.0, 0.75
WORD_WEIGHT = 0.012  # of a BM25 point, against the cosine
LOW_COSINE = 0.4  # a check that shares many rare words with a query is hardly ever further from it
# A post wanders from its claim, so it scores less than a headline that is as near to it.
HEADLINE_RARITY, POST_RARITY = 42, 78  # about 7 and 13 telling words


class Bar(NamedTuple):
    """The score from which a check is shown."""

    headline: float
    post: float

    def at(self, rarity: float) -> float:
        length = min(max(rarity, HEADLINE_RARITY), POST_RARITY) / HEADLINE_RARITY
        return self.headline + (self.post - self.headline) * log(length, POST_RARITY / HEADLINE_RARITY)


MEANING_BAR = Bar(1.02, 0.8)
WORDS_BAR = Bar(33, 30)


class Search(NamedTuple):
    words: WordIndex
    gists: Callable[[Collection[int]], Mapping[int, str]]
    encoder: Callable[[], Encoder | None]  # asked for only when there is something to encode

    def related(self, texts: Sequence[str], shown_only: bool = True) -> list[list[int]]:
        """The ids for each text, best first. Without `shown_only`, however weak they are."""
        queries = [clean_query(text) for text in texts]
        size = SHORTLIST_WHEN_SHOWING if shown_only else SHORTLIST
        lists = [self.words.shortlist(query, size) for query in queries]
        candidates = [_promising(shortlist, shown_only) for shortlist in lists]
        encoder = self.encoder() if any(candidates) else None
        gists = self.gists(set().union(*candidates)) if encoder else {}
        found = []
        for query, shortlist, scores in zip(queries, lists, candidates, strict=True):
            bar = (MEANING_BAR if encoder else WORDS_BAR).at(shortlist.rarity)
            if encoder and shown_only:
                scores = _worth_showing(encoder, query, scores, gists, bar)
            elif encoder:
                scores = _with_meaning(encoder, query, scores, gists, inf)
            ranked = sorted(scores, key=scores.__getitem__, reverse=True)
            if shown_only:
                found.append([key for key in ranked if scores[key] >= bar])
            else:
                found.append(ranked + [key for key in shortlist.ids if key not in scores])
        return found


def _worth_showing(
    encoder: Encoder, query: str, word_scores: Mapping[int, float], gists: Mapping[int, str], bar: float
) -> dict[int, float]:
    """A check without a close rival, whose words all but clear the bar, needs no encoding."""
    least = CLOSE_RIVAL * max(word_scores.values(), default=0)
    leaders = {key: WORD_WEIGHT * score + LOW_COSINE for key, score in word_scores.items() if score >= least}
    if len(leaders) == 1 and leaders.keys() <= gists.keys() and max(leaders.values()) >= bar:
        return leaders
    return _with_meaning(encoder, query, word_scores, gists, bar)


def _with_meaning(
    encoder: Encoder, query: str, word_scores: Mapping[int, float], gists: Mapping[int, str], bar: float
) -> dict[int, float]:
    """Encoding is the cost of a search, so once a check clears the bar only its close rivals are read."""
    scores, least = {}, 0.0
    for key, word_score in word_scores.items():
        if word_score >= least and key in gists:
            scores[key] = WORD_WEIGHT * word_score + float(encoder.vector(query) @ encoder.vector(gists[key]))
            if scores[key] >= bar:
                least = max(least, CLOSE_RIVAL * word_score)
    return scores


def _promising(shortlist: Shortlist, shown_only: bool) -> dict[int, float]:
    least = NEAR_BEST * max(shortlist.scores, default=0)
    if shown_only:
        least = max(least, LEAST_PROMISING, min(PROMISING, MOST_OF_QUERY * shortlist.rarity))
    return {key: score for key, score in zip(shortlist.ids, shortlist.scores, strict=True) if score >= least}
