"""Judging a link on its page and its first posts, through the path that every check takes."""

from collections.abc import Collection, Sequence
from threading import Lock
from time import time

from sqlalchemy import select

from ml.accounts.engagements import Engagement
from ml.schema.results import Result
from ml.schema.watch import WatchedSharer
from server.checking.articles import judge
from server.checking.subjects import Subject
from server.database.connection import db, write_lock
from server.database.tables.articles import Article
from server.database.tables.watch import WatchStory
from server.reading import Page
from server.watch import desk, gaps, links, listing, post_texts, state, topics
from server.watch.links import FIRST_POSTS, Link
from server.watch.posts import KeptPost, first_posts
from server.watch.ranking import Tier, tier_of
from server.watch.results import StoredResult, pack_page, store_as_engagements, unpack_page
from server.watch.settings import STILL_NEWS
from server.watch.visibility import unvetted

_BYTES_FOR_COPIES = 20_000  # at most, for a story's posts and profiles outside Watch's own tables

_judging = Lock()  # one story at a time, so that people's own checks stay quick


def analysts_label(key: str) -> str | None:
    return db.session.scalar(select(Article.label).filter_by(link=key, ground="analyst").limit(1))


def result_for(link: Link, page: Page, story_id: str) -> tuple[Result, list[KeptPost]]:
    """A link's result now, and the posts that it rests on. Live Watch and a replay both judge by this."""
    write_lock()
    posts = first_posts(link.key)
    unnamed = unvetted({post.account for post in posts})
    post_texts.store([post for post in posts if post.account not in unnamed])
    posts = first_posts(link.key)
    if link.url and link.is_story:
        store_as_engagements(link.url, [post for post in posts if post.account not in unnamed])
    db.session.commit()
    engagements = [Engagement(post.account, "post", post.at, post.text) for post in posts]
    in_doubt = gaps.may_hide_earlier_posts(link, [p.at for p in posts if p.at], gaps.newest_first())
    subject = Subject(story_id, page, engagements, asked_url=link.url, first_posts_known=not in_doubt)
    [result] = judge([subject], FIRST_POSTS)
    return result, posts


def judge_story(key: str, page: Page | None = None) -> None:
    """Judge a link on a newly read page, or else on the stored one, and store the result."""
    with _judging:
        while not _try_to_judge(key, page):
            pass


def _try_to_judge(key: str, new_page: Page | None) -> bool:
    """False when its posts or label changed meanwhile: a deleted post must not come back with the result."""
    link, story = links.load([key]).get(key), db.session.get(WatchStory, key, populate_existing=True)
    page = new_page or (story and unpack_page(story.page))
    label, unnamed = analysts_label(key), unvetted({post.account for post in first_posts(key)})
    db.session.rollback()
    if not (link and link.url and link.is_story and page):
        return True
    result, posts = result_for(link, page, key)

    write_lock()
    link, accounts = links.load([key]).get(key), {post.account for post in posts}
    if link is None or (
        [post[:5] for post in first_posts(key)] != [post[:5] for post in posts]
        or (label, unnamed) != (analysts_label(key), unvetted(accounts))
    ):
        db.session.rollback()
        return link is None
    story = db.session.get(WatchStory, key) or WatchStory(link=key, listed_at=0, read_at_posts=0)
    story.result, story.label = _with_posts(result, posts, unnamed).pack(), label
    if new_page:
        story.page, story.read_at_posts = pack_page(page), link.posts
        story.words = topics.searchable(page.title, page.url, page.text)
        state.add_bytes_used(len(story.page) + len(story.words) + len(story.result) + _BYTES_FOR_COPIES)
    elif any(account.startswith("bluesky:") for account in unnamed) and link.due_at is None:
        link.ask_for_check()  # which vets the sharers that have come since the last one
    _note_rise(story, link, tier_of(result))
    link.verdict, link.risk, link.tier = result.verdict, result.probability, tier_of(result)
    links.save([link])
    db.session.add(story)
    db.session.commit()
    if link.tier == Tier.ALERT and label is None and listing.alerted(key):
        desk.send(key)
    return True


def _note_rise(story: WatchStory, link: Link, tier: Tier) -> None:
    """A story is new when it joins the list or is flagged, and it gives one alert. Labels do neither."""
    now, before = state.corrected_time(), link.tier or Tier.UNLISTED
    if story.label is not None:
        story.listed_at = story.listed_at or now
        return
    if not story.listed_at or any(before < step <= tier for step in (Tier.CLEARED, Tier.FLAGGED_ON_WORDING)):
        story.listed_at = now
    is_old_item = not link.reach and link.first_at < now - STILL_NEWS  # as its feed dates it
    if tier == Tier.ALERT and story.flagged_at is None and not is_old_item:
        story.flagged_at = story.listed_at = now
        story.webhook_due_at = time()


def _with_posts(result: Result, posts: Sequence[KeptPost], unnamed: Collection[str]) -> StoredResult:
    waiting, sharers = list(posts), []
    for sharer in result.sharers:
        if post := next((post for post in waiting if post.account == sharer.account), None):
            waiting.remove(post)
            shown = {"named": post.account not in unnamed, "text": post.text, "post_url": post.url}
            sharers.append(WatchedSharer(**dict(sharer) | shown))
    return StoredResult(**dict(result) | {"sharers": sharers})
