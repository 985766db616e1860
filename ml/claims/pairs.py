"""What one text does with one checked claim, by what search and the stance model make of the two."""

import re
from math import log
from typing import NamedTuple

from ml.claims.debunks import gives_a_verdict
from ml.claims.evidence import ClaimMatch, Event, Relation
from ml.claims.models.runtime import Models
from ml.claims.passages import is_question, joined, one_line
from ml.claims.queries import CheckedText
from ml.claims.search import Candidate, Query
from ml.claims.stances import Reading, read_stances
from ml.claims.topics import topics_of
from ml.claims.words import plain, terms
from ml.inputs.messages import without_covering_lines
from ml.schema.results import FactCheck

Bars = tuple[tuple[float, float], ...]  # each a probability, and the relevance that must go with it


class Thresholds(NamedTuple):
    worth_reading: float  # relevance, in log-odds
    repeats: Bars
    shown: float  # see `Pair._closeness`


# Chosen on held-out posts and news. An article is seldom about a checked claim, so it needs more.
_FOR_MESSAGE = Thresholds(-6.5, ((0.5, 2.5), (0.8, 1.5)), 0.6)
_FOR_LONG_FORWARD = Thresholds(-2.5, ((0.9, 1.5),), 1.8)  # more of its sentences may fit a claim by chance
_FOR_ARTICLE = Thresholds(-1.0, ((0.9, 0.5), (0.98, -1.0)), 2.3)
_FOR_RESTATEMENT = ((0.8, 0.0), (0.98, -3.5))
_LIKELY, _SURE, _VERY_SURE, CERTAIN = 0.7, 0.8, 0.95, 0.98  # probabilities
_HARDLY_UNRELATED = 0.1
_RELEVANCE_OF_THE_SAME_SUBJECT = -1.5
_READING_WEIGHT, _RUMOUR_WEIGHT, _RUMOUR_RANGE = 0.7, 0.6, (-6.0, 12.0)
_CAPTION = 1.0  # the log-odds of a rumour
_FEWEST_QUOTED_TERMS = 2
_BARE_DEATH, _BARE_EVENT, _BARE_MESSAGE, _LONGEST_RESTATEMENT = 90, 60, 160, 300  # characters


class Pair:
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
        is_article = text.has_page or text.title
        self.thresholds = (
            _FOR_MESSAGE if text.is_message else _FOR_ARTICLE if is_article else _FOR_LONG_FORWARD
        )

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
        if reading is None:  # another check is the whole message
            return "mentions" if self.word_for_word else None
        if self._puts_the_claim_forward(reading) or self._is_a_restatement(reading, models):
            return "denies" if self._is_taken_back(models) else self._repeats_or_asks()
        if not self._is_worth_showing(reading):
            return None
        is_close = self.word_for_word or candidate.relevance >= _RELEVANCE_OF_THE_SAME_SUBJECT
        if not is_close or (reading.unrelated > _HARDLY_UNRELATED and not self.word_for_word):
            return "related"
        return "denies" if reading.denies >= _LIKELY and not is_question(self.said) else "mentions"

    def _puts_the_claim_forward(self, reading: Reading) -> bool:
        """An outlet that reports what somebody claims does not repeat it, as one who forwards it does."""
        chance = reading.repeats - (reading.relays if self.thresholds is _FOR_ARTICLE else 0)
        if self.word_for_word:
            return chance >= _LIKELY
        if reading.asks == max(reading) and chance < CERTAIN:
            return False  # the model lets "Is X recalling cars?" ask about the recall of every car
        return self._reaches(self.thresholds.repeats, chance)

    def _reaches(self, bars: Bars, chance: float) -> bool:
        return any(chance >= least and self.candidate.relevance >= relevance for least, relevance in bars)

    def _is_a_restatement(self, reading: Reading, models: Models) -> bool:
        """A translation shares no words, so search cannot vouch for it. Each must imply the other instead."""
        is_short = self.text.is_message and len(joined(self.sentences)) <= _LONGEST_RESTATEMENT
        is_stated = self._reaches(_FOR_RESTATEMENT, reading.repeats)
        return is_short and is_stated and self._is_implied_by_the_claim(self.said, models)

    def _is_worth_showing(self, reading: Reading) -> bool:
        """A hoax in sober words has no rumour's sound, so a sure reading is enough for a message."""
        is_stated = self.text.is_message and reading.repeats >= _VERY_SURE
        return self.word_for_word or is_stated or self._closeness(reading) >= self.thresholds.shown

    def _closeness(self, reading: Reading) -> float:
        """A sum of log-odds that the text is about the claim: by search, by reading, and by its sound."""
        unrelated = min(max(reading.unrelated, 1e-4), 1 - 1e-4)
        lowest, highest = _RUMOUR_RANGE
        rumour = 0.0 if self.text.has_page else min(max(self.candidate.rumour, lowest), highest)
        related = log((1 - unrelated) / unrelated)
        return self.candidate.relevance + _READING_WEIGHT * related + _RUMOUR_WEIGHT * rumour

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
        readings = read_stances(models, [(remark, self.candidate.claim) for remark in remarks])
        return any(reading.denies >= _LIKELY for reading in readings)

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
            is_whole_text=is_whole or (check.ruling == "true" and self._says_no_more(models)),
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

    def _says_no_more(self, models: Models) -> bool:
        whole = joined(self.sentences)
        is_bare = self.text.is_message and len(whole) <= _BARE_MESSAGE
        return is_bare and self._is_implied_by_the_claim(whole, models)

    def _is_implied_by_the_claim(self, words: str, models: Models) -> bool:
        return read_stances(models, [(self.candidate.claim, words)])[0].repeats >= _SURE


def _names_a_death(claim: str) -> bool:
    """A stand-in for the topic classifier where there are no models. It reads English only."""
    return len(claim) <= _BARE_DEATH and bool(
        re.search(r"(?i)\b(?:die[sd]|dead|passed away|killed)\b", claim)
    )
