"""Fetching a link that anyone may have sent: public addresses only, with time and size capped."""

from collections.abc import Callable
from contextlib import suppress
from http.client import HTTPException
from typing import NamedTuple
from urllib.parse import urljoin

import requests
import urllib3
from requests_hardened.ip_filter import InvalidIPAddress

from ml.errors import InputError
from ml.records import MAX_HTML_CHARS, MAX_URL_CHARS
from ml.urls import full_url, url_key
from server.reading.hosts import host_for
from server.reading.redirects import is_shortened, refresh_target, unwrap
from server.reading.session import GuardedSession

MAX_SECONDS = 15.0
MAX_BYTES = MAX_HTML_CHARS
MAX_REDIRECTS = 10
LONGEST_BACK_OFF = 5
PRIVATE_ADDRESS = "The link leads to a private or local address, which Factlight does not fetch."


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


def fetch(url: str, allow_loopback: bool, wanted: Callable[[str], bool] = lambda content_type: True) -> Reply:
    """Follow a link to its end. The body is left unread unless its content type is wanted."""
    url = full_url(url)
    session = GuardedSession(allow_loopback, MAX_SECONDS)
    trail: list[str] = []
    for _ in range(MAX_REDIRECTS + 1):
        url = unwrap(url)
        reply = _step(session, url, wanted)
        if isinstance(reply, Reply):
            return reply._replace(trail=tuple(trail))
        trail.append(url)
        url = reply
    raise FetchError(f"The link redirects in a loop, or more than {MAX_REDIRECTS} times.", url)


def resolve(url: str, allow_loopback: bool) -> str:
    """Where a shortened link leads, without contacting that site. Any other link comes back as it is."""
    session = GuardedSession(allow_loopback, MAX_SECONDS)
    with suppress(InputError):
        for _ in range(MAX_REDIRECTS):
            url = unwrap(url)
            if not is_shortened(url):
                break
            reply = _step(session, full_url(url), lambda content_type: "html" in content_type)
            if isinstance(reply, Reply):
                break
            url = reply
    return url


def _step(session: GuardedSession, url: str, wanted: Callable[[str], bool]) -> Reply | str:
    """The reply, or the link to try next."""
    try:
        return _request(session, full_url(url), wanted)
    except FetchError:
        raise
    except InvalidIPAddress:
        raise FetchError(PRIVATE_ADDRESS, url) from None
    except requests.Timeout:
        raise FetchError(f"The site took more than {MAX_SECONDS:g} seconds.", url, timed_out=True) from None
    except requests.exceptions.SSLError:
        raise FetchError("The site's security certificate could not be verified.", url) from None
    except requests.ConnectionError:
        raise FetchError("The site could not be reached. Check the link and your connection.", url) from None
    except (OSError, HTTPException, urllib3.exceptions.HTTPError):
        raise FetchError("The site's reply was broken or cut short.", url) from None
    except ValueError:
        raise FetchError("The link redirects to something that is not a web address.", url) from None


def _request(
    session: GuardedSession, url: str, wanted: Callable[[str], bool], retry: bool = True
) -> Reply | str:
    host = host_for(url)
    with host.turn(), session.open(url) as response:
        # URL parsers differ on odd links; the page belongs to the host that was really asked.
        url = url if url_key(url) == url_key(response.url) else response.url
        if response.is_redirect:
            location = response.headers["Location"].encode("latin-1").decode(errors="replace")
            return _next_link(urljoin(url, location))
        content_type = response.headers.get("Content-Type", "").lower()
        body = _body(response, url) if wanted(content_type) else b""
    wait = response.headers.get("Retry-After", "1")
    if retry and response.status_code == 429 and wait.isdecimal() and int(wait) <= LONGEST_BACK_OFF:
        host.back_off(int(wait))
        return _request(session, url, wanted, retry=False)
    if response.ok and (target := refresh_target(url, body)):
        return _next_link(target)
    challenged = "cf-mitigated" in response.headers or "x-amzn-waf-action" in response.headers
    return Reply(url, response.status_code, content_type, body, challenged)


def _next_link(target: str) -> str:
    if len(target) > MAX_URL_CHARS or not url_key(target):
        raise ValueError
    return target


def _body(response: requests.Response, url: str) -> bytes:
    """Counted after decompression, which urllib3 does a chunk at a time."""
    body = bytearray()
    for chunk in response.iter_content(65_536):
        body += chunk
        if len(body) > MAX_BYTES:
            raise FetchError(f"The page is larger than {MAX_BYTES // 1_000_000} MB.", url)
    return bytes(body)
