"""From what a client sent (text, HTML or a link) to the article's title and text."""

from collections.abc import Sequence
from typing import NamedTuple

from ml.inputs.normalise import clean_text
from ml.inputs.urls import full_url, url_key, valid_url
from ml.schema.inputs import ArticleInput
from ml.support.errors import InputError
from server.reading.page import Page

__all__ = ["Page", "read_articles"]

NOTHING_TO_READ = "There is nothing to check: give a link (url), a text or a page's HTML."


class _Saved(NamedTuple):
    html: str
    url: str | None


def read_articles(
    articles: Sequence[ArticleInput], allow_loopback: bool, automatic: bool = False
) -> list[Page]:
    """One page for each article, in order. A supplied text is passed on for the detector to judge.

    `automatic` is for links that no person asked for, which are fetched only as robots.txt allows.
    """
    pages = [_without_reading(article) for article in articles]
    # The HTTP and HTML libraries are slow to import, and a text needs neither.
    if links := [page for page in pages if isinstance(page, str)]:
        from server.reading.links import read_links

        fetched = read_links(links, allow_loopback, automatic)
        pages = [fetched[page] if isinstance(page, str) else page for page in pages]
    if saved := [(page.html, page.url) for page in pages if isinstance(page, _Saved)]:
        from server.reading.saved import read_saved

        read = iter(read_saved(saved))
        pages = [next(read) if isinstance(page, _Saved) else page for page in pages]
    return [
        page._replace(title=clean_text(article.title or "").strip() or page.title)
        for article, page in zip(articles, pages, strict=True)
        if isinstance(page, Page)
    ]


def _without_reading(article: ArticleInput) -> Page | _Saved | str:
    """The page, or the HTML or the link that has to be read for it."""
    link = (article.url or "").strip()
    url = valid_url(link)
    if article.text and not article.text.isspace():
        return Page(url, text=article.text)
    if article.html and not article.html.isspace():
        return _Saved(article.html, url)
    has_title = bool((article.title or "").strip())
    if link and not (has_title and article.engagements):
        try:
            url_key(link)  # says what is wrong with it
        except InputError as error:
            return Page(None, error=str(error))
        return full_url(link)
    if has_title or article.engagements:
        return Page(url)
    return Page(None, error=NOTHING_TO_READ)
