"""Judging a link on its page and its first posts, through the path that every check takes."""

from collections.abc import Collection, Sequence
from time import time

from sqlalchemy import select

from ml.accounts.engagements import Engagement
from ml.schema import display
from ml.schema.results import Result
from ml.schema.watch import WatchedSharer
from server.checking.articles import judge
from server.checking.subjects import Subject
from server.database.connection import chunks, db, write_lock
from server.database.tables.articles import Article
from server.database.tables.watch import WatchStory
from server.reading import Page
from server.watch import links, state
from server.watch.hidden import unvetted
from server.watch.links import FIRST_POSTS
from server.watch.posts import KeptPost, first_posts
from server.watch.results import StoredResult, pack_page, share_first_posts, topic_words, unpack_page

_BYTES_FOR_COPIES = 20_000  # at most, for a story's posts and profiles outside Watch's own tables


def engagements_of(posts: Sequence[KeptPost]) -> list[Engagement]:
    return [Engagement(post.account, "post", post.at, post.text) for post in posts]


def analysts_labels(keys: Collection[str]) -> dict[str | None, str | None]:
    query = select(Article.link, Article.label).filter_by(ground="analyst")
    return {
        link: label
        for chunk in chunks(keys)
        for link, label in db.session.connection().execute(query.where(Article.link.in_(chunk)))
    }


def judge_story(key: str, page: Page | None = None) -> None:
    """Judge a link on a newly read page, or else on the stored one, and store the result. Asks nobody."""
    while not _judged(key, page):
        pass


def _judged(key: str, new_page: Page | None) -> bool:
    """False when its posts changed meanwhile: a deleted one must not come back with the result."""
    write_lock()
    link, story = links.load([key]).get(key), db.session.get(WatchStory, key, populate_existing=True)
    page = new_page or (story and unpack_page(story.page))
    if not (link and link.url and link.is_story and page):
        db.session.rollback()
        return True
    posts, label = first_posts(key), analysts_labels([key]).get(key)
    unnamed = unvetted({post.account for post in posts})
    share_first_posts(link.url, [post for post in posts if post.account not in unnamed])
    db.session.commit()

    subject = Subject(key, page, engagements_of(posts), asked_url=link.url)
    [result] = judge([subject], FIRST_POSTS)
    if subject.own_words.unreadable:
        _spare_if_only_sharers_accuse(result)

    write_lock()
    link = links.load([key]).get(key)
    if link is None or [post[:5] for post in first_posts(key)] != [post[:5] for post in posts]:
        db.session.rollback()
        return link is None
    story = db.session.get(WatchStory, key) or WatchStory(link=key, listed_at=time(), read_at_posts=0)
    story.result, story.label = _with_posts(result, posts, unnamed).pack(), label
    if new_page:
        story.page, story.words, story.read_at_posts = pack_page(page), topic_words(page), link.posts
        state.grow(len(story.page) + len(story.words) + len(story.result) + _BYTES_FOR_COPIES)
    if result.verdict == "likely_false" and story.flagged_at is None and label is None:
        story.flagged_at = story.listed_at = story.webhook_due_at = time()
    link.verdict, link.risk = result.verdict, result.probability
    links.save([link])
    db.session.add(story)
    db.session.commit()
    return True


def _spare_if_only_sharers_accuse(result: Result) -> None:
    """Nobody has said that an unread link is news. It may be a picture, a shop or a sound report."""
    is_low_rated = result.source and result.source.grade == "low"
    if result.verdict == "likely_false" and result.ground == "sharers" and not is_low_rated:
        result.verdict, result.strength = "unclear", display.strength("unclear", result.ground, 0)
        result.headline = display.headline("unclear", result.ground)


def _with_posts(result: Result, posts: Sequence[KeptPost], unnamed: Collection[str]) -> StoredResult:
    waiting, sharers = list(posts), []
    for sharer in result.sharers:
        if post := next((post for post in waiting if post.account == sharer.account), None):
            waiting.remove(post)
            shown = {"named": post.account not in unnamed, "text": post.text, "post_url": post.url}
            sharers.append(WatchedSharer(**dict(sharer) | shown))
    return StoredResult(**dict(result) | {"sharers": sharers})
