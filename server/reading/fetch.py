"""Fetching a link that anyone may have sent: public addresses only, with time and size capped."""

import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from http.client import HTTPException
from typing import NamedTuple
from urllib.parse import urljoin

import requests
import urllib3
from requests_hardened.ip_filter import InvalidIPAddress

from ml.inputs.urls import full_url, unwrap, url_key
from ml.schema.inputs import MAX_HTML_CHARS, MAX_URL_CHARS
from ml.support.errors import InputError
from server.reading.hosts import Host, host_for
from server.reading.redirects import is_shortened, refresh_target
from server.reading.session import USER_AGENT, GuardedSession

MAX_SECONDS = 15.0
MAX_BYTES = MAX_HTML_CHARS
MAX_REDIRECTS = 10
LONGEST_BACK_OFF = 5
PRIVATE_ADDRESS = "The link leads to a private or local address, which Factlight does not fetch."
PASTE = "If you have the story's text, paste that instead."
TRY_LATER = "Try again later, or paste the story's text."
UNREACHABLE = (
    "The site could not be reached. Check the link and your connection. "
    "If the site is gone, look the link up at web.archive.org, or paste the story's text or headline."
)

_downloads = threading.Semaphore(32)  # bounds the batches' requests, however many batches there are


class FetchError(InputError):
    def __init__(self, message: str, url: str, timed_out: bool = False) -> None:
        super().__init__(message)
        self.url = url  # how far the link was followed
        self.timed_out = timed_out


class Reply(NamedTuple):
    url: str
    status: int
    content_type: str  # the whole header, in lower case
    body: bytes
    challenged: bool = False  # a bot wall that says so in its headers
    trail: tuple[str, ...] = ()  # the links that redirected here, in order
    etag: str | None = None
    last_modified: str | None = None


@dataclass(frozen=True)
class FetchOptions:
    """How one link is fetched."""

    allow_loopback: bool
    wanted: Callable[[str], bool] = lambda content_type: True  # any other body is left unread
    byte_limit: Callable[[str], int] = lambda content_type: MAX_BYTES
    interactive: bool = False  # someone waits for this one link, so queueing counts against its time
    user_agent: str = USER_AGENT
    headers: Mapping[str, str] = field(default_factory=dict)
    before_request: Callable[[str], None] = lambda url: None  # before each request; refuses with a FetchError


def fetch(url: str, options: FetchOptions) -> Reply:
    """Follow a link to its end."""
    url = full_url(url)
    hops = _Hops(options)
    trail: list[str] = []
    for _ in range(MAX_REDIRECTS + 1):
        url = unwrap(url, archives=False)
        reply = hops.step(url)
        if isinstance(reply, Reply):
            return reply._replace(trail=tuple(trail))
        trail.append(url)
        url = reply
    raise FetchError(f"The link redirects in a loop, or more than {MAX_REDIRECTS} times. {PASTE}", url)


def resolve(url: str, allow_loopback: bool) -> str:
    """Where a shortened link leads, without contacting that site. Any other link comes back as it is."""
    hops = _Hops(FetchOptions(allow_loopback, wanted=lambda content_type: "html" in content_type))
    with suppress(InputError):
        for _ in range(MAX_REDIRECTS):
            url = unwrap(url, archives=False)
            if not is_shortened(url):
                break
            reply = hops.step(full_url(url))
            if isinstance(reply, Reply):
                break
            url = reply
    return url


class _Hops:
    """The requests for one link, which share their cookies and their time."""

    def __init__(self, options: FetchOptions) -> None:
        self._options = options
        self._session = GuardedSession(options.allow_loopback, MAX_SECONDS, options.user_agent)
        self._session.headers.update(options.headers)

    def step(self, url: str) -> Reply | str:
        """The reply, or the link to try next."""
        try:
            self._options.before_request(full_url(url))
            return self._request(full_url(url))
        except FetchError:
            raise
        except InvalidIPAddress:
            raise FetchError(PRIVATE_ADDRESS, url) from None
        except (requests.Timeout, TimeoutError):
            message = f"The site took more than {MAX_SECONDS:g} seconds. {TRY_LATER}"
            raise FetchError(message, url, timed_out=True) from None
        except requests.exceptions.SSLError:
            raise FetchError(f"The site's security certificate could not be verified. {PASTE}", url) from None
        except requests.ConnectionError:
            raise FetchError(UNREACHABLE, url) from None
        except (OSError, HTTPException, urllib3.exceptions.HTTPError):
            raise FetchError(f"The site's reply was broken or cut short. {TRY_LATER}", url) from None
        except ValueError:
            raise FetchError(
                f"The link redirects to something that is not a web address. {PASTE}", url
            ) from None

    @contextmanager
    def _turn(self, host: Host) -> Iterator[None]:
        longest = max(self._session.seconds_left, 0) if self._options.interactive else None
        started = time.monotonic()
        with ExitStack() as held:
            held.enter_context(host.turn(longest))
            if self._options.interactive:
                self._session.seconds_left -= time.monotonic() - started
            else:
                held.enter_context(_downloads)
            yield

    def _request(self, url: str, retry: bool = True) -> Reply | str:
        host = host_for(url)
        with self._turn(host), self._session.open(url) as response:
            # URL parsers differ on odd links; the page belongs to the host that was really asked.
            url = url if url_key(url) == url_key(response.url) else response.url
            headers = response.headers
            if response.is_redirect:
                return _next_link(
                    urljoin(url, headers["Location"].encode("latin-1").decode(errors="replace"))
                )
            content_type = headers.get("Content-Type", "").lower()
            limit = self._options.byte_limit(content_type)
            body = _body(response, url, limit) if self._options.wanted(content_type) else b""
        wait = headers.get("Retry-After", "1")
        if retry and response.status_code == 429 and wait.isdecimal() and int(wait) <= LONGEST_BACK_OFF:
            host.pace.back_off(int(wait))
            return self._request(url, retry=False)
        if response.ok and (target := refresh_target(url, body)):
            return _next_link(target)
        return Reply(
            url,
            response.status_code,
            content_type,
            body,
            challenged="cf-mitigated" in headers or "x-amzn-waf-action" in headers,
            etag=headers.get("ETag"),
            last_modified=headers.get("Last-Modified"),
        )


def _next_link(target: str) -> str:
    if len(target) > MAX_URL_CHARS or not url_key(target):
        raise ValueError
    return target


def _body(response: requests.Response, url: str, limit: int) -> bytes:
    """Counted after decompression, which urllib3 does a chunk at a time."""
    body = bytearray()
    for chunk in response.iter_content(65_536):
        body += chunk
        if len(body) > limit:
            raise FetchError(f"The page is larger than {limit // 1_000_000} MB. {PASTE}", url)
    return bytes(body)
