"""A web page's article, or the reason why it has none."""

import threading

from lxml import etree

from ml.inputs.notices import LONGEST_TEASER, notices_in
from ml.inputs.readable import CleanedText, read_text
from ml.inputs.urls import is_front_page
from ml.schema import reasons
from ml.support.errors import InputError
from server.reading.blocks import KEPT_CHARS, Block, Blocks
from server.reading.genre import why_not_an_article
from server.reading.hidden import Styles
from server.reading.metadata import Metadata, embedded_article, read_metadata
from server.reading.page import Page
from server.reading.posts import described
from server.reading.story import find_story
from server.reading.topic import is_unrelated, key_words
from server.reading.tree import Document, parse

MAX_CITED = 100

_parsers = threading.Semaphore(4)  # a parsed page takes many times the memory of its HTML


def read_html(html: str, url: str | None) -> Page:
    try:
        with _parsers:
            return _read(html, url)
    except InputError as error:
        return Page(url, error=str(error))
    except (etree.LxmlError, RecursionError, ValueError):
        return Page(url, error="The page's HTML is too broken to read. Copy its text and paste that.")


def _read(html: str, url: str | None) -> Page:
    document = parse(html)
    page, story = _find(document)
    text = "\n".join(block.text for block in story)[:KEPT_CHARS]
    if len(text.split(maxsplit=reasons.MIN_WORDS)) < reasons.MIN_WORDS and (
        embedded := embedded_article(page)
    ):
        _, story = _find(parse(embedded[:KEPT_CHARS].replace("\n", "<br>")))
        text = "\n".join(block.text for block in story) or text
    read = read_text(page.title, text)
    reason = _why_not_checked(url, page, read, document)
    if post := described(url, read.title, page.meta, reason):
        return post._replace(published=page.published)
    if reason in (reasons.BOT_WALL, reasons.CONSENT):  # the title is the wall's, too
        return Page(url, reason=reason)
    if reason and reason != reasons.OTHER_LANGUAGE:
        return Page(url, read.title, reason=reason, published=page.published)
    links = (link.strip() for block in story for link in block.links)
    cited = tuple(dict.fromkeys(link for link in links if link.startswith(("http://", "https://", "//"))))
    return Page(
        url,
        read.title,
        read.text.removeprefix(f"{read.title}\n"),
        reason,
        published=page.published,
        cited=cited[:MAX_CITED],
        language=read.language,
    )


def _find(document: Document) -> tuple[Metadata, list[Block]]:
    styles = Styles(document)
    page = read_metadata(document, styles)
    return page, find_story(Blocks(document, styles, page.headline).found, page.headline, page.title)


def _all_words(document: Document) -> str:
    pieces = document.pieces.copy()
    for tag in ("script", "style", "nav", "footer", "template"):
        for element in document.by_tag[tag]:
            pieces[element.start : element.end] = [""] * (element.end - element.start)
    return " ".join(" ".join(pieces)[:KEPT_CHARS].split())[:20_000]


def _why_not_checked(
    url: str | None, page: Metadata, read: CleanedText, document: Document
) -> reasons.Reason | None:
    text, reason = read.text, read.unreadable
    if reason in (reasons.BOT_WALL, reasons.CONSENT):
        return reason
    if url and is_front_page(url):
        return reasons.HOME
    if reason != reasons.OTHER_LANGUAGE and text.count(" ") < LONGEST_TEASER:
        # Extraction drops overlays, which are what explains a missing article.
        walls = notices_in(_all_words(document))
        if page.locked or reasons.PAYWALL in walls:
            return reasons.PAYWALL
        if reason in (reasons.NO_TEXT, reasons.TOO_SHORT) and walls and walls[0] != reasons.ERROR_PAGE:
            return walls[0]
    if reason and reason.kind == "unreadable" and reason != reasons.NO_TEXT:
        return reason
    genre = why_not_an_article(url, page, text)
    if reason in (reasons.NO_TEXT, reasons.TOO_SHORT):
        # A page without text looks like a listing, so only what it declares itself to be counts.
        return genre if genre in (reasons.VIDEO, reasons.CAMPAIGN, reasons.SHOP, reasons.FORUM) else reason
    if not (genre or reason) and is_unrelated(key_words(page.title), text):
        return reasons.UNRELATED_BODY
    return genre or reason
