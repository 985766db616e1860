"""Checking the links that are due. Any number of workers may do so: each claims the links that it takes."""

from collections import Counter
from time import monotonic, time
from urllib.parse import urlsplit

from flask import Flask
from sqlalchemy import select, update

from ml.schema.inputs import ArticleInput
from server.database.connection import db, write_lock
from server.database.tables.watch import WatchLink, WatchStory
from server.evidence.news.storing import add_pages
from server.reading import Page, read_articles
from server.reading.hosts import REQUESTS_PER_HOST
from server.settings import current_settings
from server.watch import links
from server.watch.judging import judge_story
from server.watch.lease import LEASE_SECONDS
from server.watch.links import FIRST_POSTS, Link
from server.watch.redirects import follow_redirect
from server.watch.results import StoredResult, unpack_page
from server.watch.threads import TaskPool
from server.watch.vetting import Vetter

AT_ONCE = 16
WAIT_FOR_VETTING = 3.0  # seconds; after them the story is listed with its sharers unnamed
RETRY_AFTER = (5, 20, 60, 300, 1_800, 7_200)  # seconds, for a page or profiles that could not be read
_PAGE_RETRIES = 4
_RETRY_AFTER_AN_ERROR = 60
_CANDIDATES = 300


class Checker:
    def __init__(self, app: Flask) -> None:
        self._checks, self._vetting = TaskPool(app, AT_ONCE), TaskPool(app, AT_ONCE)
        self._vetter = Vetter(app)
        self._hosts: dict[str, str] = {}  # of the links being checked
        self._renewed = 0.0

    def step(self) -> None:
        """Start the checks that there is room for, the most recently shared links first."""
        running = self._checks.running()
        self._hosts = {key: host for key, host in self._hosts.items() if key in running}
        if running and monotonic() - self._renewed > LEASE_SECONDS / 3:
            claimed = (WatchLink.key.in_(running), WatchLink.claimed_until > 0)
            db.session.execute(update(WatchLink).where(*claimed).values(claimed_until=time() + LEASE_SECONDS))
            db.session.commit()
            self._renewed = monotonic()
        free = (WatchLink.due_at <= time(), WatchLink.claimed_until < time(), WatchLink.key.not_in(running))
        due = select(WatchLink.key, WatchLink.url).where(*free).order_by(WatchLink.due_at.desc())
        busy = Counter(self._hosts.values())
        for key, url in db.session.execute(due.limit(_CANDIDATES)).all():
            host = urlsplit(url or "").netloc
            if busy[host] < REQUESTS_PER_HOST and self._checks.has_room():  # a slow site holds up no other
                claim = update(WatchLink).filter_by(key=key).where(*free)
                write_lock()
                is_ours = db.session.connection().execute(claim.values(claimed_until=time() + LEASE_SECONDS))
                db.session.commit()
                if is_ours.rowcount:
                    self._hosts[key] = host
                    busy[host] += 1
                    self._checks.start(key, self.check, key)

    def check(self, key: str) -> None:
        link = links.load([key]).get(key)
        if link is None:
            return
        retry_after: float | None = _RETRY_AFTER_AN_ERROR
        try:
            retry_after = self._check(link)
        finally:
            db.session.rollback()
            _release(link, retry_after)

    def _check(self, link: Link) -> float | None:
        """Returns how long to wait before trying again, if something could not be read."""
        stored = db.session.execute(
            select(WatchStory.page, WatchStory.read_at_posts, WatchStory.retries).filter_by(link=link.key)
        ).first()
        db.session.close()
        deadline = monotonic() + WAIT_FOR_VETTING
        vetting = self._vetting.start(link.key, self._vetter.vet_sharers, link.key)
        old_page, page = stored and unpack_page(stored.page), None
        if not (stored and old_page) or old_page.error or stored.read_at_posts < FIRST_POSTS <= link.posts:
            [page] = read_articles(
                [ArticleInput(url=link.url)], current_settings().allow_loopback_fetch, automatic=True
            )
            add_pages([page])  # the news index keeps it if it is a recent article of a well-rated site
            if old_page and old_page.text and not page.text:
                page = old_page
        if vetting:
            vetting.join(max(deadline - monotonic(), 0))
        key = follow_redirect(link.key, page) if page else link.key
        judge_story(key, page)
        return _retry_after(link.key, page)


def _retry_after(key: str, page: Page | None) -> float | None:
    story = db.session.get(WatchStory, key)
    if story is None:
        return None
    has_unnamed = any(
        not s.named and s.account.startswith("bluesky:") for s in StoredResult.unpack(story.result).sharers
    )
    retries, is_unread = story.retries, page and page.error and story.retries < _PAGE_RETRIES
    again = (has_unnamed or is_unread) and retries < len(RETRY_AFTER)
    story.retries = retries + 1 if again else 0
    db.session.commit()
    return RETRY_AFTER[retries] if again else None


def _release(link: Link, retry_after: float | None) -> None:
    """A link that fell due again meanwhile stays due."""
    write_lock()
    this = update(WatchLink).filter_by(key=link.key)
    db.session.execute(this.filter_by(due_at=link.due_at).values(due_at=retry_after and time() + retry_after))
    db.session.execute(this.values(claimed_until=0))
    db.session.commit()
