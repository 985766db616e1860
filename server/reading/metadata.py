"""What a page says about itself. None of it may choose the page's URL."""

import re
from contextlib import suppress
from datetime import UTC, datetime
from typing import NamedTuple

import orjson

from server.reading.hidden import Styles
from server.reading.roles import NOT_TEXT, Role, role_of
from server.reading.tree import Document, Element

_LONGEST_TITLE = 500
_SCHEMA_TYPE = re.compile(r'"@type"\s*+:\s*+\[?\s*+"(\w+)"(?:\s*+,\s*+"(\w+)"\s*+[,\]])?')
_LOCKED = re.compile(r'"isAccessibleForFree"\s*+:\s*+"?false', re.IGNORECASE)
_SITE_SUFFIX = re.compile(r" [|–—·»:-]{1,2}(?: [^ |]+){1,5}$")
_PUBLISHED = re.compile(r'"datePublished"\s*+:\s*+"([^"]{8,40})"')
_ARTICLE_BODY = re.compile(r'"articleBody"\s*+:\s*+("(?:[^"\\]++|\\.)*+")')
_PUBLISHED_NAMES = (
    "article:published_time",
    "datepublished",
    "og:published_time",
    "parsely-pub-date",
    "pubdate",
    "publishdate",
    "publish-date",
    "dc.date.issued",
)
_FIRST_YEAR = 1995  # anything earlier is a placeholder, such as 1970


class Metadata(NamedTuple):
    title: str
    headline: Element | None  # where the page shows its title
    published: datetime | None
    json_ld: str
    meta: dict[str, str]  # by name or property, in lower case
    types: frozenset[str]  # schema.org's
    body_classes: frozenset[str]
    classes: str  # of every element, each once and in lower case
    claimed_url: str  # a hint at the kind of page, and no more
    headline_links: int
    links: int
    has_time: bool
    dated: bool
    locked: bool  # declares a paywall


def read_metadata(document: Document, styles: Styles) -> Metadata:
    tags = document.by_tag
    meta = {
        (tag.get("property") or tag.get("name") or tag.get("itemprop") or "").lower(): tag["content"][
            :_LONGEST_TITLE
        ]
        for tag in (element.attributes for element in reversed(tags["meta"]))
        if tag.get("content")
    }
    json_ld = " ".join(
        document.text_of(e) for e in tags["script"] if e.attributes.get("type") == "application/ld+json"
    )
    described = [element.attributes for element in document.elements if element.attributes]
    types = {name for pair in _SCHEMA_TYPE.findall(json_ld) for name in pair}
    types |= {tag["itemtype"].rstrip("/").rpartition("/")[2] for tag in described if "itemtype" in tag}
    classes = {tag[name]: None for name in ("class", "itemprop", "rel") for tag in described if name in tag}
    canonical = (e.attributes.get("href", "") for e in tags["link"] if e.attributes.get("rel") == "canonical")
    title, headline = _headline(document, styles, meta)
    return Metadata(
        title=title,
        headline=headline,
        published=_published(document, meta, json_ld),
        json_ld=json_ld,
        meta=meta,
        types=frozenset(types),
        body_classes=frozenset(
            name[1:].lower() for body in tags["body"][:1] for name in body.names() if name[0] == "."
        ),
        classes=" ".join(set(" ".join(classes)[:200_000].lower().split())),
        claimed_url=meta.get("og:url") or next(canonical, ""),
        headline_links=len(_linked_headings(document)),
        links=len(tags["a"]),
        has_time=bool(tags["time"]),
        dated=any("publish" in name and ("time" in name or "date" in name) for name in meta),
        locked=bool(_LOCKED.search(json_ld)) or meta.get("article:content_tier") == "locked",
    )


def embedded_article(page: Metadata) -> str:
    """All that a page drawn by scripts has of its story."""
    with suppress(orjson.JSONDecodeError):
        return str(orjson.loads(found[1])) if (found := _ARTICLE_BODY.search(page.json_ld)) else ""
    return ""


def _linked_headings(document: Document) -> set[Element]:
    tags = document.by_tag
    around_links = {link.parent for link in tags["a"]}
    return {h for h in tags["h2"] + tags["h3"] if h in around_links or (h.parent and h.parent.tag == "a")}


def _published(document: Document, meta: dict[str, str], json_ld: str) -> datetime | None:
    """Only a date that is declared as the page's own; a sidebar's dates are other stories'."""
    marked = {e.attributes.get("datetime", "") for e in document.by_tag["time"] if _marks_publication(e)}
    declared = [meta.get(name, "") for name in _PUBLISHED_NAMES]
    for dates in (set(_PUBLISHED.findall(json_ld)), marked):
        if len({date[:10] for date in dates}) == 1:
            declared.append(min(dates))
    for date in filter(None, declared):
        with suppress(ValueError, OverflowError):
            moment = datetime.fromisoformat(date.strip())
            if moment.year >= _FIRST_YEAR:
                return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
    return None


def _marks_publication(time: Element) -> bool:
    names = f"{time.attributes.get('itemprop')} {time.attributes.get('class')}"
    return "pubdate" in time.attributes or "published" in names.lower()


def _headline(document: Document, styles: Styles, meta: dict[str, str]) -> tuple[str, Element | None]:
    """The headline that the reader sees, without the site's name, and the heading that shows it."""
    in_tab = "".join(map(document.text_of, document.by_tag["title"][:1]))
    declared = _tidy(meta.get("og:title") or meta.get("twitter:title") or in_tab)
    headings = {
        h: _tidy(document.text_of(h)) for tag in ("h1", "h2", "h3") for h in document.by_tag[tag][:20]
    }
    repeated = [h for h, text in headings.items() if _repeats(text, declared)]
    main = [h for h, text in headings.items() if h.tag == "h1" and text.count(" ") >= 2]

    def is_unseen(heading: Element) -> bool:
        return any(styles.hide(e) or e.tag in NOT_TEXT or role_of(e) is Role.NEVER for e in heading.lineage())

    if headline := min(repeated + main, key=is_unseen, default=None):
        return headings[headline] if headline in repeated or not declared else _without_site(
            declared, meta
        ), headline
    longest = max((text for h, text in headings.items() if h.tag == "h1"), key=len, default="")
    return _without_site(declared, meta) or longest, None


def _repeats(heading: str, declared: str) -> bool:
    return heading.lower() in declared.lower() and 2 * len(heading) + 6 >= len(declared) > 6


def _without_site(declared: str, meta: dict[str, str]) -> str:
    trimmed = _SITE_SUFFIX.sub("", declared)
    named = meta.get("og:site_name", "\0").lower() in declared[len(trimmed) :].lower()
    return trimmed if named or ("og:title" not in meta and 2 * len(trimmed) >= len(declared)) else declared


def _tidy(text: str) -> str:
    return " ".join(text[: 4 * _LONGEST_TITLE].split())[:_LONGEST_TITLE]
