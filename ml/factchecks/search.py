"""Finding the fact-checks about a headline or a post.

Words make a shortlist, and the encoder reads only its promising entries. So importing encodes
nothing, and most ordinary headlines never reach the encoder. Tuned on CheckThat's train queries.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from math import log
from typing import NamedTuple

from ml.factchecks.encoder import Encoder
from ml.factchecks.index import Shortlist, WordIndex
from ml.factchecks.words import clean_query

SHORTLIST = 20
NEAR_BEST = 0.55  # of the best word score
PROMISING, LEAST_PROMISING, MOST_OF_QUERY = 20.0, 10.0, 0.75
WORD_WEIGHT = 0.012  # of a BM25 point, against the cosine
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
    index: WordIndex
    gists: Callable[[Collection[int]], Mapping[int, str]]
    encoder: Callable[[], Encoder | None]  # asked for only when there is something to encode

    def related(self, texts: Sequence[str], shown_only: bool = True) -> list[list[int]]:
        """The ids for each text, best first. Without `shown_only`, however weak they are."""
        queries = [clean_query(text) for text in texts]
        lists = [self.index.shortlist(query, SHORTLIST) for query in queries]
        candidates = [_promising(shortlist, shown_only) for shortlist in lists]
        encoder = self.encoder() if any(candidates) else None
        gists = self.gists(set().union(*candidates)) if encoder else {}
        found = []
        for query, shortlist, scores in zip(queries, lists, candidates, strict=True):
            if encoder:
                scores = {
                    key: WORD_WEIGHT * score + float(encoder.vector(query) @ encoder.vector(gists[key]))
                    for key, score in scores.items()
                    if key in gists
                }
            ranked = sorted(scores, key=scores.__getitem__, reverse=True)
            if shown_only:
                bar = (MEANING_BAR if encoder else WORDS_BAR).at(shortlist.rarity)
                found.append([key for key in ranked if scores[key] >= bar])
            else:
                found.append(ranked + shortlist.ids[len(ranked) :])
        return found


def _promising(shortlist: Shortlist, shown_only: bool) -> dict[int, float]:
    least = NEAR_BEST * max(shortlist.scores, default=0)
    if shown_only:
        least = max(least, LEAST_PROMISING, min(PROMISING, MOST_OF_QUERY * shortlist.rarity))
    return {key: score for key, score in zip(shortlist.ids, shortlist.scores, strict=True) if score >= least}
