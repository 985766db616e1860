"""Where the links in posts really lead."""

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import parse_qsl, unquote_plus, urlsplit

from ml.errors import InputError
from ml.records import MAX_URL_CHARS
from ml.urls import full_url, is_home_page, url_key, valid_url
from server.collectors.base import Post

LINKS_PER_POST = 5
MAX_SHORT_LINKS = 200  # followed in one run


def story_link(url: str) -> str:
    """The link as others would post it: without a login, trackers or a place on the page."""
    parts = urlsplit(full_url(url))
    if is_home_page(url):
        raise InputError("That is a site's home page. Give the link of one story.")
    key = urlsplit(f"//{url_key(url)}")
    names = {name for name, _ in parse_qsl(key.query, keep_blank_values=True)}
    query = "&".join(pair for pair in parts.query.split("&") if unquote_plus(pair.partition("=")[0]) in names)
    return parts._replace(netloc=parts.netloc.rpartition("@")[2], query=query, fragment=key.fragment).geturl()


class Links:
    def __init__(self, allow_loopback: bool) -> None:
        self._allow_loopback = allow_loopback
        self._targets: dict[str, str | None] = {}
        self._short_links = 0

    def follow(self, urls: Iterable[str]) -> list[str]:
        """Shorteners are followed, and no other site is contacted. A link that leads nowhere is dropped."""
        from server.reading.redirects import is_shortened, unwrap

        given = [url for url in urls if len(url) <= MAX_URL_CHARS and "\0" not in url and valid_url(url)]
        new = {url: unwrap(full_url(url)) for url in given if url not in self._targets}
        short = [url for url in new if is_shortened(new[url])][: MAX_SHORT_LINKS - self._short_links]
        if short:
            from server.reading.fetch import resolve

            self._short_links += len(short)
            with ThreadPoolExecutor(8) as pool:
                new |= zip(
                    short, pool.map(lambda url: resolve(url, self._allow_loopback), short), strict=True
                )
        self._targets |= {url: None if is_shortened(to) else valid_url(to) for url, to in new.items()}
        return list(dict.fromkeys(filter(None, map(self._targets.get, given))))

    def of(self, post: Post) -> list[str]:
        return self.follow(post.links[:LINKS_PER_POST])

    def carries(self, post: Post, url: str) -> bool:
        key = url_key(url)
        plain = filter(None, map(valid_url, post.links))
        return key in map(url_key, plain) or key in map(url_key, self.of(post))
