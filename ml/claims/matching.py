"""Matching texts with checked claims: search, then read the best few. Nothing here picks a verdict."""

from collections.abc import Callable, Sequence

from ml.claims.evidence import ClaimMatch
from ml.claims.models.runtime import Models
from ml.claims.pairs import CERTAIN, Pair
from ml.claims.queries import CheckedText, query_of
from ml.claims.search import Candidate, Checks, Query, candidates
from ml.claims.stances import read_stances
from ml.schema.results import FactCheck

_READ = 6  # candidates of one text
_SHOWN_BY_WORDS = 0.5  # a cosine, without the models
_PLAINLY_RELEVANT = 1.0  # in log-odds
_HARDLY_AGAINST = 0.1  # a probability

Describe = Callable[[int], tuple[FactCheck, bool]]  # a check as it is shown, and whether it is trusted


def match_claims(checks: Checks, texts: Sequence[CheckedText], describe: Describe) -> list[list[ClaimMatch]]:
    """For each text, the checks to show, best first."""
    queries = [query_of(text) for text in texts]
    shortlists = [
        _shortlist(text, query, found, checks.models is not None)
        for text, query, found in zip(texts, queries, candidates(checks, queries), strict=True)
    ]
    if checks.models:
        _read(checks.models, [pair for own in shortlists for pair in _to_read(own)])
    return [_matches(own, checks.models, describe) for own in shortlists]


def _shortlist(text: CheckedText, query: Query, found: Sequence[Candidate], has_models: bool) -> list[Pair]:
    pairs = [Pair(text, query, candidate) for candidate in found[: 2 * _READ]]
    kept = (
        pair
        for pair in pairs
        if pair.word_for_word
        or pair.candidate.relevance >= (pair.thresholds.worth_reading if has_models else _SHOWN_BY_WORDS)
    )
    return sorted(kept, key=lambda pair: (not pair.is_only_the_claim, not pair.word_for_word))[:_READ]


def _to_read(pairs: Sequence[Pair]) -> list[Pair]:
    """A message that is nothing but a checked claim needs no reading."""
    is_settled = pairs and pairs[0].is_only_the_claim and pairs[0].text.is_message
    return [] if is_settled else list(pairs)


def _read(models: Models, pairs: Sequence[Pair]) -> None:
    in_context = read_stances(models, [(pair.candidate.passage, pair.candidate.claim) for pair in pairs])
    for pair, reading in zip(pairs, in_context, strict=True):
        pair.reading = reading
    # Sentences on other matters can drown a claim. Where they do not speak against it, it is read alone.
    drowned = {
        pair: reading
        for pair, reading in zip(pairs, in_context, strict=True)
        if pair.candidate.relevance >= _PLAINLY_RELEVANT
        and pair.said != pair.candidate.passage
        and reading.repeats < CERTAIN
        and reading.denies + reading.discusses < _HARDLY_AGAINST
    }
    alone = read_stances(models, [(pair.said, pair.candidate.claim) for pair in drowned])
    for (pair, with_neighbours), reading in zip(drowned.items(), alone, strict=True):
        if reading.repeats >= CERTAIN or with_neighbours.stance == "unrelated":
            pair.reading = reading


def _matches(pairs: Sequence[Pair], models: Models | None, describe: Describe) -> list[ClaimMatch]:
    return [
        pair.match(relation, *describe(pair.candidate.id), models)
        for pair in pairs
        if (relation := pair.relation(models))
    ]
