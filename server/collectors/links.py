"""Where the links in posts really lead."""

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor

from ml.accounts.shares import passes_on
from ml.inputs.urls import unwrap, url_key, valid_url
from ml.schema.inputs import MAX_URL_CHARS
from server.collectors.base import Post

LINKS_PER_POST = 5  # that are stored as its stories
MAX_SHORT_LINKS = 200  # followed in one run


def _usable(urls: Iterable[str]) -> list[str]:
    return [url for url in urls if len(url) <= MAX_URL_CHARS and "\0" not in url and valid_url(url)]


class Links:
    def __init__(self, allow_loopback: bool) -> None:
        self._allow_loopback = allow_loopback
        self._targets: dict[str, str | None] = {}
        self._short_links = 0

    def follow(self, urls: Iterable[str]) -> list[str]:
        """Shorteners are followed, and no other site is contacted. A link that leads nowhere is dropped."""
        from server.reading.redirects import is_shortened

        given = _usable(urls)
        new = {url: unwrap(url, archives=False) for url in given if url not in self._targets}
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

    def resolved(self, post: Post) -> Post:
        """The post with each page that it links to named once, by its own address where that is known."""
        self.of(post)
        pages = {
            url_key(link): link for link in (self._targets.get(url) or url for url in _usable(post.links))
        }
        return post.model_copy(update={"links": list(pages.values())})

    def is_shared_by(self, post: Post, url: str) -> bool:
        """Whether the post carries the link and passes it on, rather than disputing it."""
        key = url_key(url)
        plain = filter(None, map(valid_url, post.links))
        carries = key in map(url_key, plain) or key in map(url_key, self.of(post))
        return carries and passes_on(post.text, self.resolved(post).links)
