"""Reading a link as a browser would."""

import re
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import urlsplit

from ml.support.errors import InputError

_SCHEME = re.compile(r"[a-z][a-z0-9+.-]*:(?!\d)", re.IGNORECASE)
_HOST = re.compile(r"[a-z0-9_.:-]{1,253}")
_BEFORE_QUERY = re.compile(r"^[^?#]*")
_AROUND_A_LINK = " \ufeff\u200b\u200e\u200f"  # copied along from a chat or a page
_INVALID = "The link is not a valid web address."


class Address(NamedTuple):
    url: str
    host: str  # in lower case and ASCII, without "www."
    port: int | None
    path: str
    query: str
    fragment: str


def read_address(url: str) -> Address:
    url = url.strip().strip(_AROUND_A_LINK)
    if "\\" in url:  # a browser takes evil.test\@example.com to evil.test
        url = _BEFORE_QUERY.sub(lambda found: found[0].replace("\\", "/"), url)
    if not _SCHEME.match(url):
        url = "https://" + url.removeprefix("//")
    try:
        url.encode()  # half of a surrogate pair is no character
        parts = urlsplit(url)
        if parts.scheme in ("http", "https"):
            return Address(url, *_host_and_port(parts.netloc), parts.path, parts.query, parts.fragment)
    except ValueError:
        raise InputError(_INVALID) from None
    raise InputError("Only http and https links can be checked.")


@lru_cache(maxsize=8192)
def _host_and_port(netloc: str) -> tuple[str, int | None]:
    parts = urlsplit(f"//{netloc}")
    host = (parts.hostname or "").encode("idna").decode().rstrip(".")
    if not _HOST.fullmatch(host) or not (host == "localhost" or "." in host or ":" in host):
        raise ValueError(netloc)
    return host.removeprefix("www.") if host.count(".") > 1 else host, parts.port


def full_url(url: str) -> str:
    """A link as people type it ("example.com/story") as a web address; anything else is refused."""
    return read_address(url).url
