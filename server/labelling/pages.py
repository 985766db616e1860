"""Reading the pages of labelled links, which otherwise teach a model nothing about wording."""

from collections.abc import Callable, Mapping
from functools import partial

from sqlalchemy import func, select, update

from ml.schema.inputs import ArticleInput
from ml.schema.reasons import NO_TEXT, OTHER_LANGUAGE
from server.database.connection import db
from server.database.tables.articles import Article
from server.jobs.waiting import while_waiting
from server.reading import read_articles
from server.reading.same_story import is_same_story
from server.settings import current_settings
from server.store import label_words
from server.store.label_words import STUB_CHARS, Words

MOVED = "The link now leads to {url}, and nothing shows that it is the same story. If it is, label that link."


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
        elif not is_same_story(link, page):
            causes.append(MOVED.format(url=page.url))
        else:
            if page.published:  # a false label does not pass to a copy that came earlier
                undated = update(Article).filter_by(id=article_id, published=None)
                db.session.execute(undated.values(published=page.published.isoformat()))
            label_words.add_page(article_id, Words(page.title or None, page.text))
    db.session.commit()
    return causes
