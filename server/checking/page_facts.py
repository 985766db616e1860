"""Gathering the plain facts about a page: whom its address resembles, what it cites, how old it is."""

from datetime import UTC, datetime

from ml.inputs.urls import site_of, valid_url
from ml.schema.reasons import OTHER_LANGUAGE
from ml.schema.results import Source
from ml.sites.lookalikes import Lookalikes, well_rated
from ml.sites.page_facts import Age, Citations, Imitation, PageFacts
from ml.sites.ratings import Ratings
from server.reading import Page

_kept: tuple[Ratings, Lookalikes] | None = None


def page_facts(page: Page, source: Source | None, ratings: Ratings) -> PageFacts:
    """`source` is the rating of the page's own site."""
    return PageFacts(_imitation(page, source, ratings), citations(page, source, ratings), _age(page))


def _imitation(page: Page, source: Source | None, ratings: Ratings) -> Imitation | None:
    """A site that anyone has rated better than low is known under its own name."""
    global _kept
    if not (ratings.lists and page.url and source and source.grade in (None, "low")):
        return None
    if page.reason == OTHER_LANGUAGE:  # a namesake abroad, such as a Colombian paper at .com.co
        return None
    kept = _kept
    if kept is None or kept[0] is not ratings:
        kept = _kept = ratings, Lookalikes(well_rated(ratings))
    return kept[1].imitation(page.url)


def citations(page: Page, source: Source | None, ratings: Ratings) -> Citations | None:
    """A well-rated outlet links to unreliable sites in order to report on them."""
    if not (ratings.lists and page.cited) or (source and source.grade == "high"):
        return None
    links = {site_of(link): link for link in page.cited if valid_url(link)}
    links.pop(source.site if source else "", None)
    grades = {site: ratings.brief(site, link).grade for site, link in links.items()}
    rated = sum(grade in ("low", "mixed", "high") for grade in grades.values())
    return Citations(tuple(site for site, grade in grades.items() if grade == "low"), rated)


def _age(page: Page) -> Age | None:
    if not page.published:
        return None
    return Age(page.published.date(), int((datetime.now(UTC) - page.published).days / 365.25))
