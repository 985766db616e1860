"""What the lists and the operator say of a link, taken together."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from ml.inputs.urls import site_of, valid_url
from ml.schema.results import ListRating, Source
from ml.schema.values import Grade
from ml.sites.places import FORMER_ADDRESS, Place, place_of
from ml.sites.publishers import PUBLISHERS

OPERATOR = "This server's operator"
# They say so themselves, but the lists miss them or score them as if they meant it.
DECLARED_SATIRE = frozenset(
    ("babylonbee.com", "genesiustimes.com", "hard-drive.net", "thedailyer.com", "theneedling.com")
)
# On Lin's scale, for a site that has a grade and no score there.
_USUAL_SCORES: dict[Grade | None, float] = {"low": 0.2, "mixed": 0.45, "high": 0.8}
_SITES_REMEMBERED = 50_000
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


class Brief(NamedTuple):
    """A rating without its words."""

    grade: Grade | None
    score: float | None


def site_score(source: Source | None) -> float | None:
    """From 0 (worst) to 1. Satire, platforms and unrated sites have none."""
    if source is None or source.grade not in _USUAL_SCORES:
        return None
    # The other lists' scores rank only bad sites, and the operator's word outranks every list.
    first = source.ratings[0] if source.ratings else None
    if first and first.publisher == PUBLISHERS["lin"].title and first.score is not None:
        return first.score
    return _USUAL_SCORES[source.grade]


@dataclass(frozen=True)
class Ratings:
    lists: Sequence[ImportedList] = ()
    overrides: Mapping[str, Override] = field(default_factory=dict)
    _by_site: dict[str, Brief] = field(default_factory=dict, init=False, repr=False, compare=False)

    @cached_property
    def _rated_in_parts(self) -> set[str]:
        """The sites whose sections or subdomains have ratings of their own."""
        keys = {*self.overrides, *(key for rated in self.lists for key in rated.entries)}
        parts = (key for key in keys if ("/" in key or key.count(".") > 1) and valid_url(key))
        return {site for key in parts if (site := site_of(key)) != key}

    def brief(self, site: str, url: str) -> Brief:
        """Quick enough for a stream, as most sites are rated as a whole."""
        if (brief := self._by_site.get(site)) is None:
            source = self.rate(url)
            brief = Brief(source.grade, site_score(source))
            if site not in self._rated_in_parts:
                if len(self._by_site) >= _SITES_REMEMBERED:
                    self._by_site.clear()
                self._by_site[site] = brief
        return brief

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
        keys = place.paths + place.hosts
        if grade == "satire" and rated in keys:
            keys = keys[: keys.index(rated) + 1]  # rating a whole site does not make its humour section news
        if key := next((key for key in keys if key in self.overrides), None):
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
