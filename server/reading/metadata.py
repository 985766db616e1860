"""What a page says about itself. None of it may choose the page's URL."""

import re
from typing import NamedTuple

from lxml import etree
from lxml.html import HtmlElement

_LONGEST_TITLE = 500
_SCHEMA_TYPE = re.compile(r'"@type"\s*+:\s*+\[?\s*+"(\w+)"(?:\s*+,\s*+"(\w+)"\s*+[,\]])?')
_LOCKED = re.compile(r'"isAccessibleForFree"\s*+:\s*+"?false', re.IGNORECASE)
_SITE_SUFFIX = re.compile(r" [|–—·»:-]{1,2}(?: [^ |]+){1,5}$")
_JSON_LD = etree.XPath('//script[@type="application/ld+json"]/text()', smart_strings=False)
_ITEM_TYPES = etree.XPath("//@itemtype", smart_strings=False)
_CLASSES = [etree.XPath(path, smart_strings=False) for path in ("//@class", "//@itemprop", "//a/@rel")]
_CANONICAL = etree.XPath('//link[@rel="canonical"]/@href', smart_strings=False)
_HEADLINE_LINKS = etree.XPath("count(//h2[a or parent::a]) + count(//h3[a or parent::a])")


class Metadata(NamedTuple):
    title: str
    meta: dict[str, str]  # by name or property, in lower case
    types: frozenset[str]  # schema.org's
    body_classes: frozenset[str]
    classes: str  # of every element, in lower case
    claimed_url: str  # a hint at the kind of page, and no more
    headline_links: int
    links: int
    has_time: bool
    dated: bool
    locked: bool  # declares a paywall


def read_metadata(tree: HtmlElement) -> Metadata:
    meta = {
        (tag.get("property") or tag.get("name") or tag.get("itemprop") or "").lower(): content
        for tag in reversed(list(tree.iter("meta")))
        if (content := tag.get("content", "")[:_LONGEST_TITLE])
    }
    json_ld = " ".join(_JSON_LD(tree))
    types = {name for pair in _SCHEMA_TYPE.findall(json_ld) for name in pair}
    types |= {url.rstrip("/").rpartition("/")[2] for url in _ITEM_TYPES(tree)}
    body = tree.find("body")
    return Metadata(
        title=_title(tree, meta),
        meta=meta,
        types=frozenset(types),
        body_classes=frozenset(("" if body is None else body.get("class", "")).lower().split()),
        classes=" ".join(dict.fromkeys(name for find in _CLASSES for name in find(tree))).lower()[:200_000],
        claimed_url=meta.get("og:url") or "".join(_CANONICAL(tree)[:1]),
        headline_links=int(_HEADLINE_LINKS(tree)),
        links=sum(1 for _ in tree.iter("a")),
        has_time=tree.find(".//time") is not None,
        dated=any("publish" in name and ("time" in name or "date" in name) for name in meta),
        locked=bool(_LOCKED.search(json_ld)) or meta.get("article:content_tier") == "locked",
    )


def _title(tree: HtmlElement, meta: dict[str, str]) -> str:
    """The headline that the reader sees, without the site's name."""
    declared = _tidy(meta.get("og:title") or meta.get("twitter:title") or tree.findtext(".//title") or "")
    headings = [_tidy(h.text_content()) for h, _ in zip(tree.iter("h1"), range(5), strict=False)]
    if repeated := [
        h for h in headings if h.lower() in declared.lower() and 2 * len(h) + 6 >= len(declared) > 6
    ]:
        return repeated[0]
    if not declared:
        return max(headings, key=len, default="")
    trimmed = _SITE_SUFFIX.sub("", declared)
    named = meta.get("og:site_name", "\0").lower() in declared[len(trimmed) :].lower()
    return trimmed if named or ("og:title" not in meta and 2 * len(trimmed) >= len(declared)) else declared


def _tidy(text: str) -> str:
    return " ".join(text[: 4 * _LONGEST_TITLE].split())[:_LONGEST_TITLE]
