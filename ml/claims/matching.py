"""Matching texts with checked claims: search, then read the best few. Nothing here picks a verdict."""

import re
from collections.abc import Callable, Sequence
from math import log
from typing import NamedTuple

from ml.claims.classifiers import softmax
from ml.claims.debunks import gives_a_verdict
from ml.claims.evidence import ClaimMatch, Event, Relation
from ml.claims.models.runtime import Models
from ml.claims.passages import is_question, joined, one_line
from ml.claims.queries import CheckedText, query_of
from ml.claims.search import Candidate, Checks, Query, candidates
from ml.claims.stances import REPEATS, Reading, read_attitudes, read_stances
from ml.claims.topics import topics_of
from ml.claims.words import plain, terms
from ml.inputs.messages import without_covering_lines
from ml.schema.results import FactCheck

_READ, _SHOWN = 3, 5  # candidates of one text


class _Bars(NamedTuple):
    worth_reading: float  # relevance, in log-odds
    repeats: tuple[tuple[float, float], ...]  # a probability, and the relevance that must go with it
    shown: float  # log-odds that the text is about the claim
    same_subject: float
    most_rumour: float = 3.5  # the log-odds that sounding like a rumour may add


# Chosen on held-out posts and news. An article is seldom about a checked claim, so it needs more.
_FOR_MESSAGE = _Bars(-2.5, ((0.45, 2.0), (0.55, 1.0), (0.7, -0.5), (0.85, -1.0)), -3.0, 1.5)
_FOR_ARTICLE = _Bars(0.5, ((0.85, 0.5),), 1.5, 4.0)
_REMARK_CHARS = 60
_FOR_REMARK = _FOR_MESSAGE._replace(shown=0.5, most_rumour=1.0)  # too short to stray from a claim
_SURE, _CAPTION = 0.8, 1.0  # a probability, and the log-odds of a rumour
_LEAST_RELEVANCE = -5.0
_UNREAD = 0.27  # the chance that a claim which was not worth reading is related
_LEAST_RUMOUR = -6.0
_FAR_BEHIND = 3.0
_SHOWN_BY_WORDS = 0.5  # a cosine, without the models
_IMPLIED, _TAKEN_BACK, _DISPUTED = 0.7, 0.7, 0.6  # probabilities
_MAY_DENY = 0.37  # of the chance that it repeats
_FEWEST_QUOTED_TERMS = 2
_BARE_DEATH, _BARE_EVENT, _BARE_MESSAGE = 90, 60, 160  # characters

Describe = Callable[[int], tuple[FactCheck, bool]]  # a check as it is shown, and whether it is trusted


def match_claims(checks: Checks, texts: Sequence[CheckedText], describe: Describe) -> list[list[ClaimMatch]]:
    """For each text, the checks to show, best first."""
    queries = [query_of(text) for text in texts]
    shortlists = [
        _shortlist(text, query, found, checks.models is not None)
        for text, query, found in zip(texts, queries, candidates(checks, queries), strict=True)
    ]
    if checks.models:
        due = [pair for own in shortlists for pair in _to_read(own)]
        readings = read_stances(
            checks.models, [(pair.candidate.passage, pair.candidate.claim) for pair in due]
        )
        for pair, reading in zip(due, readings, strict=True):
            pair.reading = reading
    return [_matches(own, checks.models, describe) for own in shortlists]


class _Pair:
    """A text beside one checked claim."""

    def __init__(self, text: CheckedText, query: Query, candidate: Candidate) -> None:
        self.text, self.sentences, self.candidate = text, query.sentences[: query.searched], candidate
        self.reading: Reading | None = None
        self.said = joined(query.sentences[candidate.run.start : candidate.run.stop])
        self._wordings = {
            plain(one_line(wording))
            for written in (candidate.check.claim, candidate.check.statement)
            for wording in (written, without_covering_lines(written))
            if len(terms(wording)) >= _FEWEST_QUOTED_TERMS
        }
        around = f" {plain(joined(self.sentences))} "
        self.word_for_word = any(f" {wording} " in around for wording in self._wordings)
        self.is_only_the_claim = self.word_for_word and self._is_only_the_claim()
        self.bars = _FOR_MESSAGE if text.is_message else _FOR_ARTICLE
        if text.is_message and sum(map(len, self.sentences)) < _REMARK_CHARS:
            self.bars = _FOR_REMARK
        # A long forward has more sentences that may fit a claim by chance.
        if not (text.is_message or text.has_page or text.title):
            self.bars = self.bars._replace(worth_reading=-1.0, repeats=((0.8, -1.0),), shown=0.5)

    def _is_only_the_claim(self) -> bool:
        """Word for word, with nothing but questions around it."""
        stated = [sentence for sentence in self.sentences if not is_question(sentence)]
        return not self._wordings.isdisjoint(plain(" ".join(some)) for some in (self.sentences, stated))

    def relation(self, models: Models | None) -> Relation | None:
        """None where the check is not worth showing."""
        candidate, reading = self.candidate, self.reading
        if self.is_only_the_claim and self.text.is_message:
            return self._repeats_or_asks()
        if models is None:
            is_headline = not self.text.is_message and plain(self.sentences[0]) in self._wordings
            if is_headline and not gives_a_verdict(self.text.text):
                return self._repeats_or_asks()
            return "mentions" if self.word_for_word else "related"
        if reading and self._puts_the_claim_forward(reading):
            return "denies" if self._is_taken_back(models) else self._repeats_or_asks()
        closeness = self._closeness()
        if closeness < self.bars.shown and not self.word_for_word:
            return None
        # The entailment model sees a contradiction between many texts that are merely on different matters.
        is_close = self.word_for_word or (closeness >= self.bars.same_subject and candidate.relevance >= 0)
        if reading and reading.denies >= _DISPUTED and is_close and not is_question(self.said):
            return "denies"
        return (
            "mentions"
            if self.word_for_word or (reading and closeness >= self.bars.same_subject)
            else "related"
        )

    def _puts_the_claim_forward(self, reading: Reading) -> bool:
        if self.word_for_word:
            return reading.repeats >= REPEATS
        return reading.denies < _MAY_DENY * reading.repeats and any(
            reading.repeats >= chance and self.candidate.relevance >= relevance
            for chance, relevance in self.bars.repeats
        )

    def _closeness(self) -> float:
        related = min(max(self.reading.related if self.reading else _UNREAD, 0.001), 0.999)
        rumour = min(max(self.candidate.rumour, _LEAST_RUMOUR), self.bars.most_rumour)
        return (
            self.candidate.relevance + (0.0 if self.text.has_page else rumour) + log(related / (1 - related))
        )

    def _repeats_or_asks(self) -> Relation:
        return "asks" if is_question(self.said) and not is_question(self.candidate.claim) else "repeats"

    def _is_taken_back(self, models: Models) -> bool:
        """A long text may disown the claim far from where it quotes it, mostly at its start or its end."""
        if (
            not self.text.is_message
            and (self.text.has_page or self.text.title)
            and gives_a_verdict(self.text.text)
        ):
            return True
        first, *ending = (
            sentence if sentence not in self.candidate.passage else ""
            for sentence in (self.sentences[0], *self.sentences[-2:])
        )
        remarks = [joined([first, self.said])] if first else []
        remarks += [joined([self.said, *filter(None, ending)])] if any(ending) else []
        if not remarks:
            return False
        attitudes = read_attitudes(models, [(remark, self.candidate.claim) for remark in remarks])
        return bool((attitudes[:, 1] >= _TAKEN_BACK).any())

    def match(
        self, relation: Relation, check: FactCheck, is_trusted: bool, models: Models | None
    ) -> ClaimMatch:
        is_whole = self.is_only_the_claim and self.text.is_message
        match = ClaimMatch(check, relation, self.said, self.word_for_word, is_whole, is_trusted=is_trusted)
        if relation not in ("repeats", "asks"):
            return match
        if models is None:
            return match._replace(event="death" if _names_a_death(self.candidate.claim) else None)
        claimed, said, *around = topics_of(models, [self.candidate.claim, self.said, *self.sentences[:8]])
        shows_a_picture = self.text.is_picture or self.word_for_word or "picture" in said.union(*around)
        # A post that sounds like a rumour and states what is shown is the picture's caption.
        is_sure = self.reading is not None and self.reading.repeats >= _SURE
        shows_a_picture |= self.text.is_message and is_sure and self.candidate.rumour >= _CAPTION
        return match._replace(
            is_whole_text=is_whole or (check.ruling == "true" and self._is_implied_by_the_claim(models)),
            event=self._bare_event({*claimed, *said}),
            lacks_the_picture="picture" in claimed and not shows_a_picture,
        )

    def _bare_event(self, topics: set[str]) -> Event | None:
        shorter = min(len(self.said), len(self.candidate.claim))
        if "death" in topics and shorter <= _BARE_DEATH:
            return "death"
        is_bare = shorter <= _BARE_EVENT and (
            not self.text.is_message or len(joined(self.sentences)) <= _BARE_MESSAGE
        )
        return "recurring" if "recurring" in topics and is_bare else None

    def _is_implied_by_the_claim(self, models: Models) -> bool:
        whole = joined(self.sentences)
        if not self.text.is_message or len(whole) > _BARE_MESSAGE:
            return False
        return bool(softmax(models.entail([(self.candidate.claim, whole)]).logits)[0, 0] >= _IMPLIED)


def _names_a_death(claim: str) -> bool:
    """A stand-in for the topic classifier where there are no models. It reads English only."""
    return len(claim) <= _BARE_DEATH and bool(
        re.search(r"(?i)\b(?:die[sd]|dead|passed away|killed)\b", claim)
    )


def _shortlist(text: CheckedText, query: Query, found: Sequence[Candidate], has_models: bool) -> list[_Pair]:
    pairs = [_Pair(text, query, candidate) for candidate in found[: 2 * _SHOWN]]
    least = _LEAST_RELEVANCE if has_models else _SHOWN_BY_WORDS
    kept = (pair for pair in pairs if pair.word_for_word or pair.candidate.relevance >= least)
    return sorted(kept, key=lambda pair: (not pair.is_only_the_claim, not pair.word_for_word))[:_SHOWN]


def _to_read(pairs: Sequence[_Pair]) -> list[_Pair]:
    """A message that is nothing but a checked claim needs no reading."""
    if not pairs or (pairs[0].is_only_the_claim and pairs[0].text.is_message):
        return []
    least = max(pairs[0].bars.worth_reading, max(pair.candidate.relevance for pair in pairs) - _FAR_BEHIND)
    return [pair for pair in pairs[:_READ] if pair.word_for_word or pair.candidate.relevance >= least]


def _matches(pairs: Sequence[_Pair], models: Models | None, describe: Describe) -> list[ClaimMatch]:
    return [
        pair.match(relation, *describe(pair.candidate.id), models)
        for pair in pairs
        if (relation := pair.relation(models))
    ]
