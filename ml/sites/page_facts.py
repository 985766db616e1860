"""Plain facts about a page, which anyone can confirm by looking at it."""

from datetime import date
from typing import NamedTuple


class Imitation(NamedTuple):
    host: str
    outlet: str  # the well-rated site whose address it resembles
    disguised: bool  # by look-alike letters or a borrowed address, which no coincidence explains


class Citations(NamedTuple):
    low_rated: tuple[str, ...]
    rated: int  # sites that the story links to, besides its own


class Age(NamedTuple):
    published: date
    years: int


class PageFacts(NamedTuple):
    imitation: Imitation | None = None
    citations: Citations | None = None
    age: Age | None = None
