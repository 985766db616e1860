"""What the lists and the operator say of a link, taken together."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ml.records import Grade, ListRating, Source
from ml.sources.places import FORMER_ADDRESS, Place, place_of

OPERATOR = "This server's operator"
# They say so themselves, but the lists miss them or score them as if they meant it.
DECLARED_SATIRE = frozenset(
    ("babylonbee.com", "genesiustimes.com", "hard-drive.net", "thedailyer.com", "theneedling.com")
)
_WORDS: dict[Grade, str] = {
    "low": "unreliable",
    "mixed": "of mixed reliability",
    "high": "reliable",
    "satire": "satire",
    "platform": "a platform",
}


class ImportedList(NamedTuple):
    publisher: str
    date: str | None
    entries: Mapping[str, tuple[Grade, float | None]]


class Override(NamedTuple):
    grade: Grade
    date: str
    note: str = ""


@dataclass(frozen=True)
class Ratings:
    lists: Sequence[ImportedList] = ()
    overrides: Mapping[str, Override] = field(default_factory=dict)

    def rate(self, url: str) -> Source:
        place = place_of(url)
        rated, ratings = self._listed(place)
        grade = _agreed(ratings)
        summary = _summary(rated, grade, ratings) if grade else ""
        if not ratings and place.is_platform:
            grade = "platform"
            summary = f"Anyone can publish through {place.site}, so no rating of it applies to this page."
        elif self.lists and place.site in DECLARED_SATIRE:
            grade, summary = "satire", f"{place.site} describes itself as satire."
        if key := next((key for key in place.paths + place.hosts if key in self.overrides), None):
            grade, date, note = self.overrides[key]
            ratings = [ListRating(publisher=OPERATOR, date=date, grade=grade), *ratings]
            summary = f"{OPERATOR} rates {key} as {_WORDS[grade]} ({date}). {note}".strip()
        return Source(site=place.site, grade=grade, summary=summary, ratings=ratings)

    def _listed(self, place: Place) -> tuple[str, list[ListRating]]:
        """What was rated, and by whom. A rating of a section replaces those of the whole site."""
        if not self.lists:
            return place.site, []
        key, ratings = self._narrowest(place.paths)
        if ratings or place.is_platform:
            return key, ratings
        key, ratings = self._narrowest(place.hosts)
        if not ratings and (former := FORMER_ADDRESS.get(place.site)):
            return f"{place.site}, another address of {former},", self._narrowest([former])[1]
        return key, ratings

    def _narrowest(self, keys: Sequence[str]) -> tuple[str, list[ListRating]]:
        ratings, matched = [], []
        for publisher, date, entries in self.lists:
            if key := next((key for key in keys if key in entries), None):
                grade, score = entries[key]
                ratings.append(ListRating(publisher=publisher, date=date, grade=grade, score=score))
                matched.append(key)
        return max(matched, key=len, default=""), ratings


def _agreed(ratings: Sequence[ListRating]) -> Grade | None:
    """Disagreement gives "mixed", which moves no verdict."""
    grades = {rating.grade for rating in ratings}
    if len(grades) <= 1:
        return next(iter(grades), None)
    if "high" in grades:
        return "mixed"
    if "satire" in grades:
        # Lin has no class for satire, and scores it low. Iffy gives no score: it means false news.
        return "satire" if all(rating.score is not None for rating in ratings) else "mixed"
    return "low" if all((rating.score or 0) < 0.5 for rating in ratings) else "mixed"


def _summary(rated: str, grade: Grade, ratings: Sequence[ListRating]) -> str:
    names: dict[Grade, list[str]] = {}
    for rating in sorted(ratings, key=lambda rating: rating.grade != grade):
        names.setdefault(rating.grade, []).append(f"{rating.publisher} ({rating.date})")
    views = [f"{_WORDS[view]} by {' and '.join(publishers)}" for view, publishers in names.items()]
    if len(views) > 1 and grade == "mixed":
        return f"The lists disagree: {rated} is rated {', but '.join(views)}."
    return f"{rated} is rated {', and '.join(views)}."
