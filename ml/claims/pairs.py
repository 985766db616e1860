"""A text beside one fact-check: where in it the claim stands, and how near the two are."""

from collections.abc import Set
from functools import cached_property
from itertools import accumulate, pairwise
from math import log1p
from typing import NamedTuple

from ml.claims import details, stance
from ml.claims.encoder import Encoder
from ml.claims.factchecks.published import Published
from ml.claims.index import WordIndex
from ml.claims.words import clean_query, plain, sentences, terms

_ADDS_ENOUGH = 0.15  # of the claim, for another sentence to join the passage
_SYNONYMS = 0.45  # the cosine of two words
_LIGHT_EDIT = 2  # new words
_MOST = 0.7
_SHORTEST_QUOTED = 6  # telling words, for a claim to count as word for word inside a longer sentence


class Query:
    """A headline, a leading sentence or a post."""

    def __init__(self, text: str) -> None:
        self.text = clean_query(text)
        self.terms = set(terms(self.text))

    @cached_property
    def sentences(self) -> list[str]:
        return [sentence for sentence in sentences(self.text) if plain(sentence)]

    @cached_property
    def sentence_terms(self) -> list[set[int]]:
        return [set(terms(sentence)) for sentence in self.sentences]

    @cached_property
    def plain_sentences(self) -> list[str]:
        return [plain(sentence) for sentence in self.sentences]


class Scores(NamedTuple):
    """In the word index."""

    own: float
    best: float
    crowd: float  # of a check some places down, since several publishers may have checked one claim


class Pair:
    def __init__(self, query: Query, check: Published, index: WordIndex, scores: Scores) -> None:
        self.query, self.check, self._scores = query, check, scores
        self.claim = clean_query(check.statement)
        self._claimed, self._about = set(terms(self.claim)), set(terms(check.searchable))
        self._rarity = index.rarities(query.terms | self._about | self._claimed)
        quoted = self._quoted(clean_query(check.claim)) or self._quoted(self.claim)
        self.word_for_word = bool(quoted)
        self._places, self._wording = quoted or (self._carrying(), self.claim)
        self.passage = " ".join(query.sentences[place] for place in self._places)
        self._said = set(terms(self.passage))

    def word_features(self) -> dict[str, float]:
        query, claimed = self.query.terms, self._claimed
        own, best, crowd = map(log1p, self._scores)
        headline, names = set(terms(self.check.title or "")) or claimed, details.name_terms(self.claim)
        said = details.with_synonyms(self._said)
        return {
            "score": own,
            "behind_best": best - own,
            "above_crowd": own - crowd,
            "claim_share": self._share(claimed, query),
            "claim_weight": log1p(self._weight(claimed & query)),
            "predicate_share": max(self._share(of - names or of, said) for of in (claimed, headline)),
            "headline_share": self._share(headline, query),
            "passage_share": self._share(self._said, self._about),
            "shared_words": log1p(len(query & self._about)),
            "length": log1p(len(query)),
        }

    def meaning_features(self, encoder: Encoder) -> dict[str, float]:
        gist = encoder.vector(self.check.gist)
        return {
            "meaning": float(encoder.vector(self.query.text) @ gist),
            "passage_meaning": float(encoder.vector(self.passage) @ gist),
        }

    @property
    def is_asserted(self) -> bool:
        passage = [self.query.sentences[place] for place in self._places]
        rest = [s for place, s in enumerate(self.query.sentences) if place not in self._places]
        return stance.asserts(passage, rest, self._wording)

    def differs(self, encoder: Encoder | None) -> bool:
        """Where a word of the claim was replaced, only the encoder can tell a synonym."""
        if details.differs(
            self.passage, self.query.text, self.claim, self.check.searchable, self.check.title
        ):
            return True
        return len(self._said - self._about) <= _LIGHT_EDIT and any(
            not encoder or encoder.vector(" ".join(old)) @ encoder.vector(" ".join(new)) < _SYNONYMS
            for old, new in details.replacements(self.passage, self.claim)
            if all(word.isalpha() for word in old) and self._about.isdisjoint(terms(" ".join(new)))
        )

    @property
    def shared_words(self) -> int:
        return len(self._said & self._about)

    @property
    def says_it_outright(self) -> bool:
        """The passage has most of the claim, or of the check's headline, and not just the names in it."""
        names = details.name_terms(self.claim)
        for wording in (self._claimed, set(terms(self.check.title or ""))):
            predicate = wording - names
            is_statement = wording is self._claimed or len(predicate) > 2
            if (
                is_statement
                and min(self._share(of or wording, self._said) for of in (wording, predicate)) >= _MOST
            ):
                return True
        return False

    @property
    def is_whole_text(self) -> bool:
        """Word for word, with nothing but questions around it."""
        stated = [line for line in self.query.sentences if "?" not in line]
        return plain(" ".join(stated)) == plain(self._wording)

    def _weight(self, some: Set[int]) -> float:
        return sum(map(self._rarity.__getitem__, some))

    def _share(self, of: Set[int], within: Set[int]) -> float:
        return self._weight(of & within) / (self._weight(of) or 1)

    def _quoted(self, wording: str) -> tuple[list[int], str] | None:
        """The sentences that hold these very words. A short claim must fill them."""
        lines, sought = self.query.plain_sentences, plain(wording)
        start = f" {' '.join(lines)} ".find(f" {sought} ")
        if start < 0 or len(self._claimed) < 2:
            return None
        end, breaks = start + len(sought) + 1, [0, *accumulate(len(line) + 1 for line in lines)]
        if len(self._claimed) < _SHORTEST_QUOTED and not (start in breaks and end in breaks):
            return None
        return [place for place, (a, b) in enumerate(pairwise(breaks)) if a < end and b > start], wording

    def _carrying(self) -> list[int]:
        """The sentence that has most of the claim, with those that add a good part of the rest."""
        missing, chosen = set(self._claimed), list[int]()
        enough = _ADDS_ENOUGH * self._weight(missing)
        while True:
            gains = [self._weight(missing & held) for held in self.query.sentence_terms]
            if chosen and max(gains) <= enough:
                return sorted(chosen)
            chosen.append(gains.index(max(gains)))
            missing -= self.query.sentence_terms[chosen[-1]]
