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
MAX_HEAD_START_WITHOUT_LINK = 30 * 86_400  # earlier than that, a search only matched its words

_LINK = re.compile(r"https?://[^\s<>\"]{1,2000}(?<![.,;:!?)…])")
_DATED = re.compile(r"/(20[0-3]\d)/([01]\d)/")
_MOST_LINKS = 20
_CHECKING_ADDRESS = re.compile(r"[/.]fact[-_]?check(?:s|ing|er)?[/.]|/(?:checks|debunks?)/", re.IGNORECASE)


class LinkedStory(NamedTuple):
    """What is known of the story that a post links to."""

    url: str | None = None
    title: str = ""
    published: float | None = None  # seconds since 1970

    @classmethod
    def of(cls, url: str | None, title: str | None, published: str | datetime | None) -> "LinkedStory":
        """Where no date is given, one in the link will do. A date that cannot be read is no date."""
        moment = published if isinstance(published, datetime) else None
        with suppress(ValueError):
            if isinstance(published, str):
                moment = datetime.fromisoformat(published)
            elif not moment and url and (dated := _DATED.search(url)):
                moment = datetime(int(dated[1]), int(dated[2]), 1)
        return cls(url, title or "", timestamp(moment))


class PossibleShare(NamedTuple):
    """A post, repost, like or reply, with what tells whether it shares its story."""

    account: str
    kind: str
    id: str | None
    parent_id: str | None
    posted_at: float | None
    text: str
    links: Collection[str] = ()

    @classmethod
    def of(cls, row: EngagementInput) -> "PossibleShare":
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


def _is_share(story: LinkedStory, post: PossibleShare) -> bool:
    # A platform cuts long links short in the text, so its own list of them is the better one.
    links = post.links or _LINK.findall(post.text)[:_MOST_LINKS]
    # Of a post whose text is unknown, nobody can say that it had no link.
    head_start = MAX_HEAD_START_WITHOUT_LINK if post.text and not links else MAX_HEAD_START
    if story.published and post.posted_at and post.posted_at < story.published - head_start:
        return False
    if post.kind == "reply" or not (post.text or links):  # a reply is kept as context, whatever it says
        return True
    if any(map(is_fact_check, links)) and not is_fact_check(story.url):
        return False
    return passes_on(post.text, links, story.title)


class ShareFilter(Generic[Key]):
    """Filters engagements as they come, in any order. `Key` is how the caller names an article.

    A post may come once for each of its stories, and a repost before its post. So what was admitted
    may be refused later: `refused` has the ids of such posts by article, and their reposts go with them.
    """

    def __init__(self) -> None:
        self.refused: dict[Key, set[str]] = defaultdict(set)
        self._stories: dict[Key, LinkedStory] = {}
        self._articles_of: dict[int, tuple[Key, ...]] = {}  # by a post's hash, to save memory

    def admits(self, article: Key, story: LinkedStory, post: PossibleShare) -> bool:
        is_share = _is_share(story, post)
        if post.id and not is_share:
            self.refused[article].add(post.id)
        elif post.id and post.kind == "post" and story.url:
            self._stories[article] = story
            self._refuse_if_list(article, post.account, post.id)
        return is_share and self.still_admits(article, post.kind, post.id, post.parent_id)

    def still_admits(self, article: Key, kind: str, post_id: str | None, parent_id: str | None) -> bool:
        refused = self.refused.get(article, ())
        return post_id not in refused and (kind == "reply" or parent_id not in refused)

    def _refuse_if_list(self, article: Key, account: str, post_id: str) -> None:
        post = hash((account, post_id))
        articles = self._articles_of[post] = (*self._articles_of.get(post, ())[-_MOST_LINKS:], article)
        if len(articles) > 1 and _list_or_correction(self._stories[each].url for each in articles):
            for each in articles:
                self.refused[each].add(post_id)


def only_shares(story: LinkedStory, rows: Sequence[EngagementInput]) -> list[EngagementInput]:
    """Those of one story's engagements that are evidence."""
    share_filter = ShareFilter[None]()
    admitted = [row for row in rows if share_filter.admits(None, story, PossibleShare.of(row))]
    return [row for row in admitted if share_filter.still_admits(None, row.kind, row.id, row.parent_id)]
