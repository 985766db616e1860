"""Telling an article from a shop, a forum, a manual, a listing or a firm's own page.

Each clue adds or takes away points. With no clue either way, prose counts as an article: small
sites that publish false news often declare nothing about their pages.
"""

import re
from collections.abc import Iterator
from itertools import islice
from urllib.parse import urlsplit

from ml.inputs.urls import full_url, is_front_page, url_key, valid_url
from ml.schema.reasons import CAMPAIGN, FORUM, HOME, LISTING, MANUAL, OTHER_PAGE, SHOP, VIDEO, Reason
from server.reading.blocks import count_words
from server.reading.metadata import Metadata

Clue = tuple[float, Reason | None]  # points for being an article, and what the page is if it is not one
_LINKS_OF_A_SITE = 20


def _section(names: str) -> re.Pattern[str]:
    """One of these as a subdomain or as a whole step of the path."""
    return re.compile(rf"^(?:{names})\.[^/.]+\.|/(?:{names})(?:[/.]|$)")


_ADDRESSES: tuple[tuple[re.Pattern[str], Clue], ...] = (
    (re.compile(r"/(?:19|20)\d\d[/-](?:\d\d?|[a-z]{3})[/-]."), (2, None)),
    (
        re.compile(r"/(?:news|blogs?|articles?|story|stories|posts?|opinions?|politics|world)/.|^blog\."),
        (2, None),
    ),
    (re.compile(r"[a-z0-9](?:[-_][a-z0-9]+){4}"), (1, None)),
    (
        _section("forums?|threads?|discussions?|discuss|questions|viewtopic|showthread|t(?=/.*\\d)"),
        (-4, FORUM),
    ),
    (_section("products?|collections?|shop|store|catalog|cart|dp|itm"), (-3, SHOP)),
    (
        _section("docs?|documentation|manual|reference|api|developers?|wiki|handbook|help|support"),
        (-3, MANUAL),
    ),
    (
        re.compile(r"/(?:tags?|category|categories|topics?|authors?|section|page)/[^/]+/?$|/search/?$"),
        (-2, LISTING),
    ),
    (
        _section("services?|locations?|pricing|about|about-us|contact|careers|jobs?|events|login"),
        (-2, OTHER_PAGE),
    ),
)
_TYPES: tuple[tuple[re.Pattern[str], Clue], ...] = (
    (re.compile(r"NewsArticle|LiveBlogPosting|ClaimReview"), (4, None)),
    (re.compile(r"\b(?:Article|BlogPosting|Report)\b"), (2, None)),
    (re.compile(r"DiscussionForumPosting|QAPage"), (-5, FORUM)),
    (re.compile(r"\b(?:Product|ProductGroup|AggregateOffer)\b"), (-2, SHOP)),
    (re.compile(r"CollectionPage|SearchResultsPage|ProfilePage"), (-2, LISTING)),
    (re.compile(r"JobPosting|\bService\b|APIReference"), (-2, OTHER_PAGE)),
)
# An article may embed these, so they count only on a page that does not also call itself an article.
_MAIN_TYPES: tuple[tuple[re.Pattern[str], Clue], ...] = (
    (re.compile(r"VideoObject|AudioObject|Episode|Music(?:Recording|Album|Playlist)"), (-5, VIDEO)),
    (re.compile(r"DonateAction|Event\b"), (-5, CAMPAIGN)),
    (re.compile(r"\b(?:Product|Offer)\b"), (-3, SHOP)),
)
_OPEN_GRAPH_TYPES: tuple[tuple[re.Pattern[str], Clue], ...] = (  # the first that matches
    (re.compile(r"product"), (-3, SHOP)),
    (re.compile(r"article"), (1, None)),
    (re.compile(r"^(?:video|music)\b"), (-6, VIDEO)),
    (re.compile(r"campaign|petition|fundrais|event"), (-6, CAMPAIGN)),
    (re.compile(r"^(?!og:)[\w-]+:"), (-5, OTHER_PAGE)),  # a type of the site's own
    (re.compile(r"."), (-1, OTHER_PAGE)),
)
_CLASSES: tuple[tuple[re.Pattern[str], Clue], ...] = (
    (re.compile(r"byline|author"), (1, None)),
    (
        re.compile(r"datepublished|publish(?:ed)?[-_]*(?:date|time)|(?:post|entry|article)[-_]*date"),
        (1, None),
    ),
    (re.compile(r"(?:article|story|post)[-_]*(?:body|content|text)"), (1, None)),
    (re.compile(r"bbwrapper|postbit|phpbb|ipscomment|bbp-reply|topic-body|crawler-post"), (-4, FORUM)),
    (re.compile(r"add[-_]?to[-_]?(?:cart|bag|basket)"), (-1, SHOP)),
    (re.compile(r"(?:product|collection)[-_]*(?:grid|list|tile|form|gallery)|facet"), (-1, SHOP)),
)
_GENERATORS: tuple[tuple[re.Pattern[str], Clue], ...] = (
    (re.compile(r"discourse|vbulletin|phpbb|xenforo|mybb|vanilla"), (-4, FORUM)),
    (
        re.compile(
            r"docusaurus|sphinx|docutils|mkdocs|vitepress|vuepress|gitbook|mintlify|mediawiki|doxygen"
        ),
        (-4, MANUAL),
    ),
)
_ARTICLE_TYPE = re.compile(r"Article|Posting|Report|Review")
_SECTION = re.compile(r"[^/]+(?:/[a-z]+(?:-[a-z]+)?){1,2}")  # such as /world/europe
_BYLINE_OR_DATE = re.compile(r"byline|author|publish|posted|timestamp|(?<![a-z])date")
_WRITTEN_DATE = re.compile(
    r"\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.? (?:\d\d?\w{0,2},? )?20\d\d"
)
_REPORTED = re.compile(r"\b(?:said|says|told|according to|reported|announced)\b")
_OURS = re.compile(
    r"\b(?:our|we offer|we provide|contact us|call us|get started|learn more|free (?:quote|trial))\b"
)
_PRICE = re.compile(r"[$£€] ?\d[\d,]*\.\d\d\b")
_TEASER_END = ("...", "…", "…]", "...]", "read more", "continue reading")


def why_not_an_article(url: str | None, page: Metadata, text: str) -> Reason | None:
    text = text[:20_000].lower()
    # A saved page has no link, and a short link says nothing, so the one that the page claims stands in.
    by_address = [*_address_clues(url)] or [*_address_clues(page.claimed_url)]
    clues = [*by_address, *_markup_clues(page), *_layout_clues(page, text), *_text_clues(text)]
    if url and page.links >= _LINKS_OF_A_SITE and valid_url(url) and _SECTION.fullmatch(url_key(url)):
        clues.append((-1, LISTING))
    if sum(points for points, _ in clues) >= 0:
        return None
    against: dict[Reason | None, float] = {}
    for points, kind in clues:
        against[kind] = against.get(kind, 0) + min(points, 0)
    return min(against, key=against.__getitem__)


def _matches(rules: tuple[tuple[re.Pattern[str], Clue], ...], subject: str) -> Iterator[Clue]:
    return (clue for pattern, clue in rules if pattern.search(subject))


def _address_clues(url: str | None) -> Iterator[Clue]:
    if url := valid_url(url):
        parts = urlsplit(full_url(url).lower())
        if is_front_page(url):
            yield -3, HOME
        yield from _matches(_ADDRESSES, f"{parts.hostname}{parts.path}".removeprefix("www."))


def _markup_clues(page: Metadata) -> Iterator[Clue]:
    yield from _matches(_TYPES, " ".join(page.types))
    yield from _matches(_CLASSES, page.classes)
    yield from _matches(_GENERATORS, page.meta.get("generator", "").lower())
    declared = page.meta.get("og:type", "").lower()
    yield from islice(_matches(_OPEN_GRAPH_TYPES, declared), 1)
    if "article" not in declared and not any(_ARTICLE_TYPE.search(name) for name in page.types):
        yield from _matches(_MAIN_TYPES, " ".join(page.types))
    if page.dated:
        yield 2, None
    # WordPress, which runs much of the web, names the kind of page on its body.
    if "single-post" in page.body_classes:
        yield 3, None
    elif page.body_classes & {"home", "archive", "search-results"}:
        yield -4, HOME if "home" in page.body_classes else LISTING
    elif any(name.startswith("page-id-") for name in page.body_classes):
        yield -2, OTHER_PAGE


def _layout_clues(page: Metadata, text: str) -> Iterator[Clue]:
    signed = (
        page.dated
        or page.has_time
        or _BYLINE_OR_DATE.search(page.classes)
        or _WRITTEN_DATE.search(text[:500])
    )
    if not signed and page.links >= _LINKS_OF_A_SITE:  # a whole site around it, yet no author and no date
        yield -2, OTHER_PAGE
    if page.headline_links >= max(8, count_words(text) / 40):
        yield -2, LISTING


def _text_clues(text: str) -> Iterator[Clue]:
    lines = text.splitlines()
    sizes = [count_words(line) for line in lines]
    words = max(sum(sizes), 1)
    prose = sum(size for size, line in zip(sizes, lines, strict=True) if size >= 20 and line[0] != "|")
    if prose < 0.35 * words:
        yield -2, LISTING
    if prose >= 800:
        yield 1, None
    if len(_REPORTED.findall(text)) >= max(2, words / 250):
        yield 2, None
    if len(_OURS.findall(text)) >= max(3, words / 100):
        yield -2, OTHER_PAGE
    if len(_PRICE.findall(text)) >= max(3, words / 100):
        yield -2, SHOP
    if sum(line.endswith(_TEASER_END) for line in lines) >= max(4, len(lines) / 5):
        yield -4, LISTING
