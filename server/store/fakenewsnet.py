"""FakeNewsNet arrives in pieces: its CSV files have no text, and a crawl may lack links and titles."""

from collections.abc import Iterable

from sqlalchemy import select

from ml.corpora.folder import CorpusArticle, to_story
from server.database.connection import chunks, db, write_lock
from server.database.tables.articles import Article
from server.store import tallies
from server.store.keys import corpus_key, link_key, story_key


def merge_with_stored(corpus: str, rows: Iterable[CorpusArticle]) -> None:
    """Make rows agree with their stored articles: what is stored stands, and its gaps are filled."""
    for chunk in chunks(rows, 500):
        write_lock()
        by_key = {corpus_key(corpus, row.id): row for row in chunk}
        for article in db.session.scalars(select(Article).where(Article.key.in_(by_key))).all():
            row = by_key[article.key]
            article.title = row.title = article.title or row.title or ""
            article.text = row.text = article.text or row.text or ""
            if row.url and not article.url:
                story = to_story(corpus, row)
                article.url, article.link = row.url, link_key(row.url)
                article.site, article.story = story.site, story_key(story.story)
                tallies.mark_sharers_stale([article.id])
            row.url = article.url
        db.session.commit()
