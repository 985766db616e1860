"""Parsing HTML, and cutting it down to a size at which extraction is sure to be quick."""

import re
from collections.abc import Mapping

from lxml import etree
from lxml.html import HtmlElement, document_fromstring, tostring
from trafilatura import load_html

from ml.errors import InputError

MAX_TAGS = 150_000
MAX_DEPTH = 250  # libxml2 silently drops what lies below 256
MAX_ATTRIBUTES = 300_000
MAX_ATTRIBUTES_PER_TAG = 500
KEPT_ELEMENTS = 4_000
KEPT_CHARS = 200_000
_KEPT_CLASS_CHARS = 1_000_000
_LONGEST_EMBEDDED_ARTICLE = 40_000

_NEVER_TEXT = (
    "script",
    "style",
    "svg",
    "iframe",
    "select",
    "textarea",
    "canvas",
    "img",
    "source",
    "link",
    "meta",
)
_AROUND_THE_TEXT = ("nav", "footer", "aside", "button", "template")
_CONTROL_BYTES = bytes(set(range(32)) - set(b"\t\n\r"))
_TOO_DEEP = etree.XPath("boolean(" + "/*" * (MAX_DEPTH + 1) + ")")
_EMBEDDED_ARTICLES = etree.XPath('//script[@type="application/ld+json"][contains(., "articleBody")]')


class _AttributeCounter:
    """Listens to the parser with no tree built, since building takes quadratic time in a tag's attributes."""

    def __init__(self) -> None:
        self.total = 0

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        self.total += len(attributes)
        if len(attributes) > MAX_ATTRIBUTES_PER_TAG or self.total > MAX_ATTRIBUTES:
            raise InputError(
                f"The page has over {MAX_ATTRIBUTES:,} attributes, or {MAX_ATTRIBUTES_PER_TAG} on one tag."
            )

    def close(self) -> None:
        pass


def parse(html: str) -> HtmlElement | None:
    if html.count("<") > MAX_TAGS:
        raise InputError(f"The page has more than {MAX_TAGS:,} tags.")
    # trafilatura takes only whole documents, and people paste fragments.
    html = html if re.search("<html", html[:50], re.IGNORECASE) else f"<html>{html}"
    markup = html.encode(errors="replace").translate(None, _CONTROL_BYTES)
    counting = etree.HTMLParser(target=_AttributeCounter(), encoding="utf-8")  # type: ignore[call-overload]
    etree.fromstring(markup, counting)
    tree = load_html(markup.decode())
    if tree is not None and _TOO_DEEP(tree):
        raise InputError(f"The page's tags are nested more than {MAX_DEPTH} deep.")
    return tree


def trim(tree: HtmlElement) -> HtmlElement:
    """Drop what is never article text, then all that follows a generous article's worth."""
    embedded = [
        script for script in _EMBEDDED_ARTICLES(tree) if len(script.text) <= _LONGEST_EMBEDDED_ARTICLE
    ]
    for headline in tree.xpath("(//h1)[position() <= 5]"):
        for wrapper in list(headline.iterancestors(*_AROUND_THE_TEXT)):  # left unclosed, as a rule
            wrapper.tag = "div"
    dropped = sum(1 for _ in tree.iter(*_NEVER_TEXT, *_AROUND_THE_TEXT))
    etree.strip_elements(tree, *_NEVER_TEXT, *_AROUND_THE_TEXT, with_tail=False)
    etree.strip_attributes(tree, "colspan", "rowspan")  # trafilatura would make a cell for each
    if dropped > 300:  # lxml joins the text left side by side in quadratic time; its parser does not
        tree = document_fromstring(tostring(tree, encoding="unicode"))
    _shorten(tree)
    tree.extend(embedded[:1])  # all that a page drawn by scripts has of its article
    return tree


def _shorten(tree: HtmlElement) -> None:
    elements = chars = class_chars = 0
    for event, element in etree.iterwalk(tree, events=("start", "end")):
        if event == "start":
            elements += 1
            chars += len(element.text or "")
            class_chars += len(element.get("class", "")) + len(element.get("id", ""))
        else:
            chars += len(element.tail or "")
        if elements > KEPT_ELEMENTS or chars > KEPT_CHARS or class_chars > _KEPT_CLASS_CHARS:
            if event == "start":
                element.text = (element.text or "")[:KEPT_CHARS]
                element.attrib.clear()
                del element[:]
            _cut_after(element)
            return


def _cut_after(element: HtmlElement) -> None:
    element.tail = (element.tail or "")[:KEPT_CHARS]
    for parent in element.iterancestors():
        del parent[parent.index(element) + 1 :]
        element, parent.tail = parent, None
