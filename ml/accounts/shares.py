"""Which posts pass their link on. Only those count as shares, in records, in windows and in training."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from datetime import datetime
from typing import Generic, NamedTuple, TypeVar

from ml.accounts.disputes import disputes
from ml.accounts.engagements import account_key, timestamp
from ml.claims.factchecks import recognised
from ml.inputs.urls import is_front_page, is_platform, site_of, url_key, valid_url
from ml.schema.inputs import EngagementInput

Key = TypeVar("Key")

LIST_LENGTH = 3  # a post with this many stories is a list, and vouches for none of them
MAX_HEAD_START = 365 * 86_400  # how much older than its article a post may be, as articles' dates are rough

_LINK = re.compile(r"https?://[^\s<>\"]{1,2000}(?<![.,;:!?)…])")
_DATED = re.compile(r"/(20[0-3]\d)/([01]\d)/")
_MOST_LINKS = 20
_CHECKING_ADDRESS = re.compile(r"[/.]fact[-_]?check(?:s|ing|er)?[/.]|/(?:checks|debunks?)/", re.IGNORECASE)


class Linked(NamedTuple):
    """What is known of the story that a post links to."""

    url: str | None = None
    title: str = ""
    published: float | None = None  # seconds since 1970

    @classmethod
    def of(cls, url: str | None, title: str | None, published: str | datetime | None) -> "Linked":
        """Where no date is given, one in the link will do. A date that cannot be read is no date."""
        moment = published if isinstance(published, datetime) else None
        with suppress(ValueError):
            if isinstance(published, str):
                moment = datetime.fromisoformat(published)
            elif not moment and url and (dated := _DATED.search(url)):
                moment = datetime(int(dated[1]), int(dated[2]), 1)
        return cls(url, title or "", timestamp(moment))


class Post(NamedTuple):
    """An engagement of any kind."""

    account: str
    kind: str
    id: str | None
    parent_id: str | None
    posted_at: float | None
    text: str
    links: Collection[str] = ()

    @classmethod
    def of(cls, row: EngagementInput) -> "Post":
        account, posted_at = account_key(row.platform, row.account_id), timestamp(row.created_at)
        return cls(account, row.kind, row.id, row.parent_id, posted_at, row.text or "", row.links)


def is_fact_check(link: str | None) -> bool:
    """Its address says so, or its publisher is known. That is enough to spare someone, not to rule."""
    return bool(_CHECKING_ADDRESS.search(f"/{link}") or recognised.is_fact_check(link))


def _list_or_correction(links: Iterable[str | None]) -> bool:
    """Whether a post with these links lists many stories, or has a fact-check beside a story."""
    pages = {url_key(url): url for url in filter(None, map(valid_url, links))}.values()
    if len(pages) < 2:
        return False
    # Pictures, quoted posts and the author's own profile come with ordinary shares too.
    stories = [url for url in pages if not (is_platform(site_of(url)) or is_front_page(url))]
    is_list = len(stories) >= LIST_LENGTH or len(pages) >= 2 * LIST_LENGTH  # short links hide their sites
    return is_list or 0 < sum(map(is_fact_check, pages)) < len(pages)


def passes_on(text: str, links: Collection[str] = (), title: str = "") -> bool:
    """False for a post that disputes its link, sets a fact-check beside it, or lists many stories.

    `links` are all that the post carries, and `title` is the linked story's headline where it is known.
    """
    return not ((len(links) > 1 and _list_or_correction(links)) or (text and disputes(text, title)))


def _stands(story: Linked, post: Post) -> bool:
    if story.published and post.posted_at and post.posted_at < story.published - MAX_HEAD_START:
        return False
    if post.kind == "reply" or not (post.text or post.links):  # a reply is never a share, whatever it says
        return True
    # A platform cuts long links short in the text, so its own list of them is the better one.
    links = post.links or _LINK.findall(post.text)[:_MOST_LINKS]
    if any(map(is_fact_check, links)) and not is_fact_check(story.url):
        return False
    return passes_on(post.text, links, story.title)


class Sieve(Generic[Key]):
    """Sorts engagements as they come, in any order. `Key` is how the caller names an article.

    A post may come once for each of its stories, and a repost before its post. So what was admitted
    may be refused later: `refused` has the ids of such posts by article, and their reposts go with them.
    """

    def __init__(self) -> None:
        self.refused: dict[Key, set[str]] = defaultdict(set)
        self._stories: dict[Key, Linked] = {}
        self._articles_of: dict[int, tuple[Key, ...]] = {}  # by a post's hash, to save memory

    def admits(self, article: Key, story: Linked, post: Post) -> bool:
        stands = _stands(story, post)
        if post.id and not stands:
            self.refused[article].add(post.id)
        elif post.id and post.kind == "post" and story.url:
            self._stories[article] = story
            self._notice_lists(article, post.account, post.id)
        return stands and self.still_admits(article, post.kind, post.id, post.parent_id)

    def still_admits(self, article: Key, kind: str, post_id: str | None, parent_id: str | None) -> bool:
        refused = self.refused.get(article, ())
        return post_id not in refused and (kind == "reply" or parent_id not in refused)

    def _notice_lists(self, article: Key, account: str, post_id: str) -> None:
        post = hash((account, post_id))
        articles = self._articles_of[post] = (*self._articles_of.get(post, ())[-_MOST_LINKS:], article)
        if len(articles) > 1 and _list_or_correction(self._stories[each].url for each in articles):
            for each in articles:
                self.refused[each].add(post_id)


def kept(story: Linked, rows: Sequence[EngagementInput]) -> list[EngagementInput]:
    """Those of one story's engagements that are evidence."""
    sieve = Sieve[None]()
    admitted = [row for row in rows if sieve.admits(None, story, Post.of(row))]
    return [row for row in admitted if sieve.still_admits(None, row.kind, row.id, row.parent_id)]
