"""Where the links in posts really lead."""

import re
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from urllib.parse import urljoin, urlsplit

from ml.accounts.shares import passes_on
from ml.inputs.urls import full_url, is_front_page, is_platform, site_of, unwrap, url_key, valid_url
from ml.schema.inputs import MAX_URL_CHARS
from server.collectors.base import PlatformPost

LINKS_PER_POST = 5  # that are stored as its stories
MAX_SHORT_LINKS = 200  # followed in one run
_MAX_REDIRECTS = 3
_SECONDS_FOR_A_REDIRECT = 10
# A code and no words, such as /k7Qx or /s/ab12cd: it has a letter, and a digit or a capital.
_CODE_PATH = re.compile(r"(?:/\w{1,6})?/(?=[\w-]*[a-zA-Z])(?=[\w-]*[A-Z0-9])[\w-]{4,12}/?", re.ASCII)


def _looks_shortened(url: str) -> bool:
    """Anyone can run a shortener, and many publishers do, so no list names them all."""
    if not valid_url(url) or is_platform(site_of(url)):
        return False
    return bool(_CODE_PATH.fullmatch(urlsplit(full_url(url)).path))


def _usable(urls: Iterable[str]) -> list[str]:
    return [url for url in urls if len(url) <= MAX_URL_CHARS and "\0" not in url and valid_url(url)]


class Links:
    def __init__(self, allow_loopback: bool) -> None:
        self._allow_loopback = allow_loopback
        self._targets: dict[str, str | None] = {}
        self._short_links = 0

    def follow(self, urls: Iterable[str]) -> list[str]:
        """Where these links lead. Only short ones are opened, and a shortener's dead link is dropped."""
        from server.reading.redirects import is_shortened

        given = _usable(urls)
        new = {url: unwrap(url, archives=False) for url in given if url not in self._targets}
        short = [url for url in new if is_shortened(new[url]) or _looks_shortened(new[url])]
        if short := short[: MAX_SHORT_LINKS - self._short_links]:
            self._short_links += len(short)
            with ThreadPoolExecutor(8) as pool:
                new |= zip(short, pool.map(self._target_of, map(new.__getitem__, short)), strict=True)
        self._targets |= {url: None if is_shortened(to) else valid_url(to) for url, to in new.items()}
        return list(dict.fromkeys(filter(None, map(self._targets.get, given))))

    def _target_of(self, url: str) -> str:
        from server.reading.fetch import resolve

        for _ in range(_MAX_REDIRECTS):
            url = resolve(url, self._allow_loopback)
            if not (_looks_shortened(url) and (target := self._redirect_of(url))):
                break
            url = target
        return url

    def _redirect_of(self, url: str) -> str | None:
        """None unless it redirects to a page of its own, which a sign-in page or a home page is not."""
        from server.reading.redirects import gate_at
        from server.reading.session import GuardedSession

        with (
            suppress(OSError, ValueError),
            GuardedSession(self._allow_loopback, _SECONDS_FOR_A_REDIRECT).open(full_url(url)) as reply,
        ):
            target = (
                valid_url(urljoin(full_url(url), reply.headers["Location"])) if reply.is_redirect else None
            )
            return None if not target or gate_at(target) or is_front_page(target) else target
        return None

    def of(self, post: PlatformPost) -> list[str]:
        return self.follow(post.links[:LINKS_PER_POST])

    def resolved(self, post: PlatformPost) -> PlatformPost:
        """The post with each page that it links to named once, by its own address where that is known."""
        self.of(post)
        pages = {
            url_key(link): link for link in (self._targets.get(url) or url for url in _usable(post.links))
        }
        return post.model_copy(update={"links": list(pages.values())})

    def is_shared_by(self, post: PlatformPost, url: str) -> bool:
        """Whether the post carries the link and passes it on, rather than disputing it."""
        key = url_key(url)
        plain = filter(None, map(valid_url, post.links))
        carries = key in map(url_key, plain) or key in map(url_key, self.of(post))
        return carries and passes_on(post.text, self.resolved(post).links)
