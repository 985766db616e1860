"""Finding the few checked claims that are worth reading beside a text.

Every sentence and every passage is a query. A small network ranks what the index returns for them.
"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cache
from math import log
from typing import NamedTuple

from ml.claims.classifiers import logits
from ml.claims.factchecks.published import Published
from ml.claims.models.runtime import Models
from ml.claims.overlap import Wording
from ml.claims.passages import joined, one_line, passage_around, passages_of
from ml.claims.text_index import Entry, Hit, TextIndex

_HITS, _RANKED = 36, 40  # for a query, and for a text
_RANKED_FOR_WORDS = 16  # of those, whatever their meaning
_CROWD = 8  # the place whose score shows what mere chance gives
_MOST_ENCODED = 24  # queries of one text
_SHORTEST_QUERY = 15  # characters
SCREEN = 0.5  # the cosine of words that a sentence of an article needs before any model reads it
_SCREEN_BY_MEANING = 0.7


class Checks(NamedTuple):
    """The searchable fact-checks."""

    text_index: TextIndex
    by_id: Callable[[Collection[int]], Mapping[int, Published]]  # leaves out any that were withdrawn
    models: Models | None


class Query(NamedTuple):
    sentences: Sequence[str]
    searched: int  # how many of them, from the first; the rest are only context
    is_screened: bool  # only a sentence that shares rare words with some check is searched by meaning
    may_be_translated: bool = False  # so is the first sentence, which then needs a close meaning instead


class Candidate(NamedTuple):
    id: int
    check: Published
    claim: str  # as the models read it
    run: range  # the sentences that found it
    passage: str  # those, with their neighbours
    features: Sequence[float]
    rumour: float  # the log-odds that the text is a rumour, by its sound alone
    relevance: float = 0.0  # the log-odds that the text is about this claim


class _Crowd(NamedTuple):
    """What mere chance gives for one query."""

    score: float
    words: float
    meaning: float


_USUAL_CROWD = _Crowd(0.51, 0.16, 0.5)  # for a collection too small to tell


def entry_of(key: int, check: Published) -> Entry:
    return Entry(key, one_line(check.statement), check.searchable)


def candidates(checks: Checks, queries: Sequence[Query]) -> list[list[Candidate]]:
    """For each text, best first. Without the models, the relevance is the cosine of words."""
    ranked = []
    for found in unranked(checks, queries):
        rows = [candidate.features for candidate in found]
        scores = (
            logits("relevance", rows)[:, 0].tolist() if rows and checks.models else [row[0] for row in rows]
        )
        scored = (candidate._replace(relevance=score) for candidate, score in zip(found, scores, strict=True))
        ranked.append(sorted(scored, key=lambda candidate: -candidate.relevance))
    return ranked


def unranked(checks: Checks, queries: Sequence[Query]) -> list[list[Candidate]]:
    runs = [_runs(checks.text_index, query) for query in queries]
    texts = [_text(query, run) for query, own in zip(queries, runs, strict=True) for run in own]
    vectors = checks.models.encode(texts) if checks.models else None
    answers = iter(checks.text_index.search(texts, vectors, _HITS))
    hits = [
        _screened(query, {run: next(answers) for run in own})
        for query, own in zip(queries, runs, strict=True)
    ]
    finders = [_best_runs(own) for own in hits]
    published = checks.by_id({key for own in finders for key in own})
    if checks.models:
        for query, own, found in zip(queries, hits, finders, strict=True):
            _add_missing_meanings(
                checks.models, query, own, {k: published[k] for k in found if k in published}
            )
    rumours = _rumour_scores(checks.models, {row: queries[row] for row, found in enumerate(finders) if found})
    wording_of = cache(Wording)
    return [
        [
            _candidate(query, own, crowds, run, key, published[key], rumours[row], wording_of)
            for crowds in [{run: _crowd(some) for run, some in own.items()}]
            for key, run in found.items()
            if key in published
        ]
        for row, (query, own, found) in enumerate(zip(queries, hits, finders, strict=True))
    ]


def opening(query: Query) -> str:
    return _text(query, passages_of(query.sentences[: query.searched])[0]) if query.sentences else ""


def _rumour_scores(models: Models | None, queries: Mapping[int, Query]) -> dict[int, float]:
    """In log-odds. A weak likeness to a claim means more in such a post than in news or in small talk."""
    if not (models and queries):
        return dict.fromkeys(queries, 0.0)
    scores = logits("rumour", models.encode([*map(opening, queries.values())]))[:, 0].tolist()
    return dict(zip(queries, scores, strict=True))


def _text(query: Query, run: range) -> str:
    return joined(query.sentences[run.start : run.stop])


def _runs(index: TextIndex, query: Query) -> list[range]:
    """The sentences and passages to search for."""
    sentences = query.sentences[: query.searched]
    singles = [range(at, at + 1) for at, sentence in enumerate(sentences) if len(sentence) >= _SHORTEST_QUERY]
    runs = singles if query.is_screened else list(dict.fromkeys([*passages_of(sentences), *singles]))
    if query.is_screened or len(runs) > _MOST_ENCODED:
        least = SCREEN if query.is_screened else 0.0
        best = index.search([_text(query, run) for run in runs], None, 1, least)
        words = {run: hits[0].words if hits else 0.0 for run, hits in zip(runs, best, strict=True)}
        # Passages come first where nothing is screened: only their meaning finds a check in another language.
        runs = sorted(
            (run for run in runs if words[run] >= least or (query.may_be_translated and run.start == 0)),
            key=lambda run: (len(run) == 1, -words[run]),
        )
    return runs[:_MOST_ENCODED]


def _screened(query: Query, hits: dict[range, list[Hit]]) -> dict[range, list[Hit]]:
    """Most headlines are close to no claim, and ranking their hits would slow a batch of news."""
    if not query.may_be_translated:
        return hits
    return {
        run: own
        for run, own in hits.items()
        if any(hit.words >= SCREEN or hit.meaning >= _SCREEN_BY_MEANING for hit in own)
    }


def _crowd(hits: Sequence[Hit]) -> _Crowd:
    def usual(values: Iterable[float], least: float) -> float:
        return max([least, *sorted(values, reverse=True)[_CROWD:]])

    return _Crowd(
        usual((hit.score for hit in hits), _USUAL_CROWD.score),
        usual((hit.words for hit in hits), _USUAL_CROWD.words),
        usual((hit.meaning for hit in hits), _USUAL_CROWD.meaning),
    )


def _best_runs(hits: Mapping[range, list[Hit]]) -> dict[int, range]:
    """The most promising checks, each with the run that is most like it."""
    merits, words = [], []
    for run, own in hits.items():
        crowd = _crowd(own)
        merits += [(max(hit.score, hit.meaning) - crowd.score, hit.id, run) for hit in own]
        words += [(hit.words - crowd.words, hit.id) for hit in own if hit.words]
    best: dict[int, range] = {}
    for _, key, run in sorted(merits, key=lambda merit: -merit[0]):
        best.setdefault(key, run)
    by_words = list(dict.fromkeys(key for _, key in sorted(words, reverse=True)))[:_RANKED_FOR_WORDS]
    return {key: best[key] for key in list(dict.fromkeys([*by_words, *best]))[:_RANKED]}


def _add_missing_meanings(
    models: Models, query: Query, hits: Mapping[range, list[Hit]], checks: Mapping[int, Published]
) -> None:
    """While an import is still under way, some checks are indexed by their words alone."""
    for run, own in hits.items():
        if places := [place for place, hit in enumerate(own) if not hit.meaning and hit.id in checks]:
            claims = [one_line(checks[own[place].id].statement) for place in places]
            said, *vectors = models.encode([_text(query, run), *claims])
            for place, vector in zip(places, vectors, strict=True):
                own[place] = own[place]._replace(meaning=float(said @ vector))


def _candidate(
    query: Query,
    hits: Mapping[range, list[Hit]],
    crowds: Mapping[range, _Crowd],
    run: range,
    key: int,
    check: Published,
    rumour: float,
    wording_of: Callable[[str], Wording],
) -> Candidate:
    passage = _text(query, passage_around(query.sentences, run))
    claimed, said, around = map(wording_of, (one_line(check.statement), _text(query, run), passage))
    found = [(where, hit) for where, some in hits.items() for hit in some if hit.id == key]
    own = [hit for _, hit in found]
    best = next(hit for hit in hits[run] if hit.id == key)
    crowd, words = crowds[run], max(hit.words for hit in own)
    features = [
        words,
        best.words,
        claimed.share_in(said),
        claimed.share_in(around),
        said.share_in(claimed),
        best.words - crowd.words,
        max(hit.words - crowds[where].words for where, hit in found),
        log(1 + len({hit.id for some in hits.values() for hit in some if hit.words > words})),
        best.score,
        around.is_in_another_language_than(claimed),
        best.meaning,
        max(hit.meaning for hit in own),
        crowd.score,
        best.meaning - crowd.meaning,
        rumour,
        len(own) / len(hits),
        log(1 + hits[run].index(best)),
        *(log(len(wording.text) + 1) for wording in (claimed, said, around)),
    ]
    return Candidate(key, check, claimed.text, run, passage, features, rumour)
