"""Fetching what no person asked for, as each site's robots.txt allows (RFC 9309)."""

import threading
import time
from dataclasses import dataclass, field, replace
from functools import partial
from urllib.parse import urlsplit

from cachetools import LRUCache
from protego import Protego

from server.reading.fetch import FetchError, FetchOptions, Reply, fetch
from server.reading.hosts import Pace

ROBOT_NAME = "Factlight"
USER_AGENT = f"Mozilla/5.0 (compatible; {ROBOT_NAME}/1.0; automatic reader that follows robots.txt)"
DISALLOWED = "The site's robots.txt asks programs not to read this page. Check the link yourself to read it."
NOT_YET = "The site's robots.txt asks programs for a slower pace, so this page was not read yet."

RULES_KEPT_SECONDS = 3_600
FAULT_KEPT_SECONDS = 120
LONGEST_CRAWL_WAIT = 30
_LONGEST_RULES = 500 * 1024  # the least that the standard lets a reader parse


def download(
    url: str, allow_loopback: bool, etag: str | None = None, last_modified: str | None = None
) -> Reply:
    """A feed's or a page's bytes, whatever the status; raises FetchError when there is no reply.

    With the `etag` and `last_modified` of an earlier reply, status 304 means that nothing changed.
    """
    asked = {"Accept": "*/*", "If-None-Match": etag, "If-Modified-Since": last_modified}
    headers = {name: value for name, value in asked.items() if value}
    return fetch(url, replace(automatic_options(allow_loopback), headers=headers))


def automatic_options(allow_loopback: bool) -> FetchOptions:
    plain = FetchOptions(allow_loopback, user_agent=USER_AGENT)
    return replace(plain, before_request=partial(_obey_robots, plain))


@dataclass
class _Site:
    rules: Protego | str = ""  # or why they could not be read
    expires: float = 0
    pace: Pace = field(default_factory=Pace)
    lock: threading.Lock = field(default_factory=threading.Lock)


_sites: LRUCache[tuple[str, bool], _Site] = LRUCache(500)
_sites_lock = threading.Lock()


def _obey_robots(options: FetchOptions, url: str) -> None:
    parts = urlsplit(url)
    origin = f"{parts.scheme}://{parts.netloc.rpartition('@')[2].lower()}"
    with _sites_lock:
        site = _sites.setdefault((origin, options.allow_loopback), _Site())
    with site.lock:
        if site.expires <= time.monotonic():
            site.rules = _read_rules(origin, options)
            kept = FAULT_KEPT_SECONDS if isinstance(site.rules, str) else RULES_KEPT_SECONDS
            site.expires = time.monotonic() + kept
        rules = site.rules
    if isinstance(rules, str):
        raise FetchError(rules, url)
    if not rules.can_fetch(url, ROBOT_NAME):
        raise FetchError(DISALLOWED, url)
    if not site.pace.wait(rules.crawl_delay(ROBOT_NAME) or 0, LONGEST_CRAWL_WAIT):
        raise FetchError(NOT_YET, url)


def _read_rules(origin: str, options: FetchOptions) -> Protego | str:
    """A site without the file allows everything. One that cannot serve it allows nothing for now."""
    try:
        reply = fetch(f"{origin}/robots.txt", options)
    except FetchError as error:
        return str(error)
    if reply.status >= 500 or reply.status == 429:
        return f"The site's robots.txt could not be read (HTTP {reply.status}), so its pages were not."
    body = reply.body[:_LONGEST_RULES] if reply.status < 300 else b""
    return Protego.parse(body.decode("utf-8-sig", errors="replace"))
