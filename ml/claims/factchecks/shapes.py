"""Finding the fact-checks in a piece of JSON: ClaimReview, Google's API, or Factlight's own rows."""

import re
from collections.abc import Iterator
from typing import Any

from ml.claims.factchecks.dates import iso_date, order_shown_by
from ml.claims.factchecks.published import UNIQUE_ID, Published
from ml.claims.factchecks.ratings import is_number
from ml.inputs.normalise import unescaped
from ml.schema.inputs import MAX_URL_CHARS

MAX_FIELD_CHARS = 2_000
MAX_APPEARANCES = 1_000
MAX_DEPTH = 12
MAX_DATE_CHARS = 60

_LANGUAGE_TAG = re.compile(r"([a-z]{2,3})(?:[-_]|$)")
_BETWEEN_LINKS = re.compile(r"""[\s"]+|^\[|(?<=['"])\]$|[,;|'](?=[\s'\]]|$|https?://)""")
_UNSTORABLE = re.compile(r"[\0\ud800-\udfff]")
Node = dict[str, Any]


def checks_in(value: object, page_url: str | None = None, depth: int = 0) -> Iterator[Published]:
    """Publishers nest their markup in lists, graphs, feeds and articles. A check may lack its claim."""
    if depth > MAX_DEPTH:
        return
    for node in _nodes(value):
        if "claimReviewed" in node or "ClaimReview" in _many(node.get("@type")):
            yield _claim_review(node, page_url)
        elif "claimReview" in node and "text" in node:
            yield from _api_claim(node)
        elif "claim_text" in node:
            yield _aggregated(node)
        elif "claim" in node:
            yield _own_row(node)
        else:
            for child in node.values():
                yield from checks_in(child, page_url, depth + 1)


def _claim_review(node: Node, page_url: str | None) -> Published:
    reviewed, author = _first(node.get("itemReviewed")), _first(node.get("author"))
    # `sameAs` and the claimant's own `url` name a profile or a home page, not where the claim appeared.
    places = [*_many(reviewed.get("appearance")), *_many(reviewed.get("firstAppearance")), reviewed]
    identifier = _text(node.get("identifier")) or ""
    return Published(
        claim=_text(node.get("claimReviewed")) or "",
        id=identifier if identifier.startswith(UNIQUE_ID) else None,
        title=_text(node.get("name")) or _text(node.get("headline")),
        rating=_rating(node.get("reviewRating")),
        publisher=_text(author.get("name")) or _text(node.get("author")),
        url=_link(node.get("url")) or page_url,
        date=_day(node.get("datePublished")),
        appearances=_links(places),
        language=_language(node.get("inLanguage")),
        explanation=_text(_first(node.get("reviewRating")).get("ratingExplanation")),
    )


def _rating(value: object) -> str | None:
    """Its words, or else its number with the end of its scale, as in "1/5"."""
    if not (rating := _first(value)):
        return _text(value)
    if words := _text(rating.get("alternateName")) or _text(rating.get("name")):
        return words
    number, best = _text(rating.get("ratingValue")), _text(rating.get("bestRating"))
    if number == "-1":  # Google's markup tool writes this for "no number"
        return None
    return f"{number}/{best}" if number and best and is_number(number) else number


def _api_claim(node: Node) -> Iterator[Published]:
    for review in _nodes(node["claimReview"]):
        publisher = _first(review.get("publisher"))
        yield Published(
            claim=_text(node["text"]) or "",
            title=_text(review.get("title")),
            rating=_text(review.get("textualRating")),
            publisher=_text(publisher.get("name")) or _text(publisher.get("site")),
            url=_link(review.get("url")),
            date=_day(review.get("reviewDate")),
            language=_language(review.get("languageCode")),
        )


def _aggregated(node: Node) -> Published:
    """The shape of the claimreview-data collection."""
    review = _first(node.get("reviews"))
    return Published(
        claim=_text(node["claim_text"]) or "",
        rating=_text(review.get("original_label")),
        publisher=_text(_first(node.get("fact_checker")).get("name")),
        url=_link(node.get("review_url")),
        date=_day(review.get("date_published")),
        appearances=_links(node.get("appearances")),
    )


def _own_row(node: Node) -> Published:
    identifier = node.get("id")
    return Published(
        claim=_text(node["claim"]) or _text(node.get("title")) or "",
        id=None if identifier is None else _UNSTORABLE.sub("", str(identifier))[:MAX_FIELD_CHARS],
        title=_text(node.get("title")),
        subtitle=_text(node.get("subtitle")),
        rating=_text(node.get("rating")),
        publisher=_text(node.get("publisher")),
        url=_link(node.get("url")),
        date=_day(node.get("date")),
        appearances=_links(node.get("appearance_urls")),
        language=_language(node.get("language")),
        explanation=_text(node.get("explanation")),
    )


def _many(value: object) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _nodes(value: object) -> list[Node]:
    return [item for item in _many(value) if isinstance(item, dict)]


def _first(value: object) -> Node:
    return next(iter(_nodes(value)), {})


def _text(value: object) -> str | None:
    first = next(iter(_many(value)), None)
    if isinstance(first, dict):
        first = first.get("@value")
    if not isinstance(first, str | int | float):
        return None
    return " ".join(_UNSTORABLE.sub("", unescaped(str(first)[:MAX_FIELD_CHARS])).split()) or None


def _day(value: object) -> str | None:
    """25/11/2015 is left for the import to settle, as it shows how its file means 03/04/2015."""
    written = (_text(value) or "")[:MAX_DATE_CHARS]
    return written if order_shown_by(written) else iso_date(written)


def _language(value: object) -> str | None:
    tag = _text(_first(value).get("alternateName") or value) or ""
    return found[1] if (found := _LANGUAGE_TAG.match(tag.lower())) else None


def _link(value: object) -> str | None:
    """Only web addresses, since clients show them as links."""
    link = _first(value).get("url") or next(iter(_many(value)), None)
    if not isinstance(link, str) or len(link) > MAX_URL_CHARS or _UNSTORABLE.search(link):
        return None
    link = link.strip()
    if re.match(r"https?://[^/\s]", link, re.IGNORECASE):
        return link
    return f"https://{link}" if re.match(r"[\w-]+(?:\.[\w-]+)+(?:/|$)", link) else None


def _links(value: object) -> tuple[str, ...]:
    """A field meant for one link often holds several."""
    fields = [
        url for item in _many(value) for url in _many(item.get("url") if isinstance(item, dict) else item)
    ]
    links = [link for field in fields if isinstance(field, str) for link in _BETWEEN_LINKS.split(field)]
    return tuple(dict.fromkeys(filter(None, map(_link, links))))[:MAX_APPEARANCES]
