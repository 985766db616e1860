"""Reading the pages of labelled links, which otherwise teach a model nothing about wording."""

import re
from collections.abc import Callable, Mapping
from functools import partial
from urllib.parse import unquote

from sqlalchemy import func, select, update

from ml.inputs.urls import url_key
from ml.schema.inputs import ArticleInput
from ml.schema.reasons import NO_TEXT, OTHER_LANGUAGE
from server.database.connection import db
from server.database.tables.articles import Article
from server.jobs.waiting import while_waiting
from server.reading import Page, read_articles
from server.reading.redirects import is_shortened
from server.settings import current_settings
from server.store import label_words
from server.store.label_words import STUB_CHARS, Words

MOVED = "The link now leads to {url}, and nothing shows that it is the same story. If it is, label that link."
_WORD_OR_ID = re.compile(r"[^\W\d_]{3,}|\d{5,}")


def links_without_text(after: int = 0) -> dict[int, str]:
    """By article id, in order: the labelled links of which no stored row has the text."""
    with_text = select(Article.link).where(Article.link.is_not(None), func.length(Article.text) >= STUB_CHARS)
    query = select(Article.id, Article.url).where(Article.key == Article.link, Article.ground == "analyst")
    query = query.where(Article.id > after, Article.link.not_in(with_text)).order_by(Article.id)
    return {article_id: url for article_id, url in db.session.execute(query) if url}


def read_pages(links: Mapping[int, str], tick: Callable[[], None]) -> list[str]:
    """Keep the text of these articles' pages. Returns the cause for each one that gave none."""
    db.session.close()
    articles = [ArticleInput(url=url) for url in links.values()]
    pages = while_waiting(partial(read_articles, articles, current_settings().allow_loopback_fetch), tick)
    causes = []
    for (article_id, link), page in zip(links.items(), pages, strict=True):
        # Without a story, the title and text may be those of a home page or an error.
        if not page.text or page.error or page.reason not in (None, OTHER_LANGUAGE):
            causes.append(page.error or (page.reason or NO_TEXT).sentence)
        elif not _is_the_labelled_story(link, page):
            causes.append(MOVED.format(url=page.url))
        else:
            if page.published:  # a false label does not pass to a copy that came earlier
                undated = update(Article).filter_by(id=article_id, published=None)
                db.session.execute(undated.values(published=page.published.isoformat()))
            label_words.add_page(article_id, Words(page.title or None, page.text))
    db.session.commit()
    return causes


def _is_the_labelled_story(link: str, page: Page) -> bool:
    """A site that takes a story down often redirects its link to another, which must not get the label.

    So the burden of proof is on the redirect: the page's address or headline repeats what the link named.
    """
    final = url_key(page.url or link)
    if url_key(link) == final or is_shortened(link):
        return True
    last_step = re.sub(
        r"\.[a-z]{3,4}(?=$|\?)", "", unquote(url_key(link).partition("/")[2]).rpartition("/")[2]
    )
    named = set(_WORD_OR_ID.findall(last_step.lower()))
    repeated = named & set(_WORD_OR_ID.findall(f"{unquote(final)} {page.title}".lower()))
    if ids := {word for word in named if word.isdecimal()}:
        return ids <= repeated or len(repeated) >= max(3, len(named) - len(ids))
    return 3 * len(repeated) > 2 * len(named)
