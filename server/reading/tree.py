"""Parsing HTML, and cutting it down to a size at which extraction is sure to be quick."""

import re

from lxml import etree
from lxml.html import HtmlElement
from trafilatura import load_html

from ml.errors import InputError

MAX_TAGS = 150_000
MAX_DEPTH = 250  # libxml2 silently drops what lies below 256
MAX_ATTRIBUTES = 300
KEPT_ELEMENTS = 5_000
KEPT_CHARS = 200_000

_NEVER_TEXT = ("script", "style", "svg", "template", "iframe", "select", "textarea", "button", "canvas")
_AROUND_THE_TEXT = ("nav", "footer", "aside", "img", "picture", "input", "link", "meta", "source")
_TOO_DEEP = etree.XPath("boolean(" + "/*" * (MAX_DEPTH + 1) + ")")


def parse(html: str) -> HtmlElement | None:
    if html.count("<") > MAX_TAGS:
        raise InputError(f"The page has more than {MAX_TAGS:,} tags.")
    # trafilatura takes only whole documents, and people paste fragments.
    tree = load_html(html if re.search("<html", html[:50], re.IGNORECASE) else f"<html>{html}")
    if tree is not None and _TOO_DEEP(tree):
        raise InputError(f"The page's tags are nested more than {MAX_DEPTH} deep.")
    return tree


def trim(tree: HtmlElement) -> None:
    """Drop what is never article text, then all that follows a generous article's worth."""
    etree.strip_elements(tree, *_NEVER_TEXT, *_AROUND_THE_TEXT, with_tail=False)
    chars = 0
    for count, element in enumerate(tree.iter()):
        chars += len(element.text or "") + len(element.tail or "")
        if count >= KEPT_ELEMENTS or chars > KEPT_CHARS:
            _cut_after(element)
            return


def _cut_after(element: HtmlElement) -> None:
    element.text = (element.text or "")[:KEPT_CHARS]
    element.tail = (element.tail or "")[:KEPT_CHARS]
    del element[:]
    for parent in element.iterancestors():
        del parent[parent.index(element) + 1 :]
        element = parent
