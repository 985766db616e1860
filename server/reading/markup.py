"""A web page's article, or the reason why it has none."""

import logging
import threading

from lxml import etree
from lxml.html import HtmlElement
from trafilatura import extract

from ml import readable
from ml.errors import InputError
from server.reading.genre import HOME, is_front_page, why_not_an_article
from server.reading.metadata import Metadata, read_metadata
from server.reading.page import Page
from server.reading.tree import KEPT_CHARS, parse, trim

logging.getLogger("trafilatura").propagate = False  # its warnings quote the page

_parsers = threading.Semaphore(4)  # a tree takes many times the memory of its HTML


def read_html(html: str, url: str | None) -> Page:
    try:
        with _parsers:
            return _read(html, url)
    except InputError as error:
        return Page(url, error=str(error))
    except (etree.LxmlError, RecursionError, ValueError):
        return Page(url, error="The page's HTML is too broken to read. Copy its text and paste that.")


def _read(html: str, url: str | None) -> Page:
    if (tree := parse(html)) is None:
        return Page(url, reason=readable.NO_TEXT)
    page = read_metadata(tree)
    tree = trim(tree)
    text = (extract(tree, include_comments=False) or "")[:KEPT_CHARS]
    reason = _why_not_checked(url, page, text, tree)
    if reason in (readable.BOT_WALL, readable.CONSENT):  # the title is the wall's, too
        return Page(url, reason=reason)
    return Page(url, page.title, "" if reason else text.removeprefix(f"{page.title}\n"), reason)


def _why_not_checked(url: str | None, page: Metadata, text: str, tree: HtmlElement) -> str | None:
    reason = readable.why_unreadable(page.title, text)
    if reason in (readable.BOT_WALL, readable.CONSENT):
        return reason
    if url and is_front_page(url):
        return HOME
    if reason != readable.NOT_ENGLISH and len(text.split()) < readable.LONGEST_TEASER:
        # Extraction drops overlays, which are what explains a missing article.
        walls = readable.notices_in(" ".join(tree.itertext())[:20_000])
        if page.locked or readable.PAYWALL in walls:
            return readable.PAYWALL
        if reason in (readable.NO_TEXT, readable.TOO_SHORT) and walls and walls[0] != readable.ERROR_PAGE:
            return walls[0]
    if reason not in (None, readable.NOT_PROSE):
        return reason
    return why_not_an_article(url, page, text) or reason
