"""What the search of fact-checks found about a text. The verdict's rules decide what follows from it."""

from datetime import date
from typing import Literal, NamedTuple

from ml.schema.results import FactCheck

Event = Literal["death", "recurring"]
Relation = Literal["repeats", "asks", "denies", "mentions", "related"]


class ClaimMatch(NamedTuple):
    """A checked claim, and what the text does with it."""

    check: FactCheck
    stance: Relation
    passage: str  # the part of the text that bears on the claim
    word_for_word: bool = False
    is_whole_text: bool = False  # the text says nothing besides
    event: Event | None = None  # where the passage barely reports something that can happen any day
    lacks_the_picture: bool = False  # the claim is about a picture or a video, and the text speaks of none
    is_trusted: bool = True  # its publisher is recognised, or the operator imported it


class ClaimEvidence(NamedTuple):
    matches: tuple[ClaimMatch, ...] = ()  # best first
    searched_by: Literal["meaning", "words"] | None = None  # None while no fact-checks are imported
    is_message: bool = False  # a post, a forward or a transcript, with no page behind it
    may_only_quote: bool = False  # as a fact-checker or a well-rated site does
    written: date | None = None
