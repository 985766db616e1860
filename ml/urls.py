"""One key for every spelling of a link, and the site that it belongs to."""

import re
from functools import lru_cache
from urllib.parse import parse_qsl, quote, unquote, urlencode, urlsplit

from tldextract import TLDExtract

from ml.errors import InputError

_split_host = TLDExtract(suffix_list_urls=(), cache_dir=None, include_psl_private_domains=True)
_SCHEME = re.compile(r"[a-z][a-z0-9+.-]*:(?!\d)", re.IGNORECASE)
_HOST = re.compile(r"[a-z0-9_.:-]{1,253}")
_MIRROR_PREFIX = re.compile(r"^(?:(?:www\d?|m|mobile|amp)\.)+(?=[^.]+\.[^.])")
_AMP_SUFFIX = re.compile(r"(?<=.)(?:/+amp|\.amp)+$")
_RENAMED_HOSTS = {"twitter.com": "x.com"}
_ARCHIVED = re.compile(r"^https?://web\.archive\.org/web/\d+[a-z_]*/(?=.)", re.IGNORECASE)
# Only parameters that never choose the page: dropping any other could put one story's label on another.
_TRACKER = re.compile(
    r"utm_\w*|at_(?:medium|campaign|link_\w+|ptr_name|format|bbc_team|campaign_type)|mc_[ce]id|ns_\w+"
    r"|fbclid|gclid|dclid|msclkid|twclid|igshid|ocid|cmpid|smid|smtyp|mkt_tok|ref_src|ref_url|_ga|amp",
    re.IGNORECASE,
)


def full_url(url: str) -> str:
    """A link as people type it ("example.com/story") as a web address; anything else is refused."""
    url = url.strip()
    if not _SCHEME.match(url):
        url = "https://" + url.removeprefix("//")
    try:
        parts = urlsplit(url)
        host = (parts.hostname or "").encode("idna").decode()
        _ = parts.port
    except ValueError:
        raise InputError("The link is not a valid web address.") from None
    if parts.scheme not in ("http", "https"):
        raise InputError("Only http and https links can be checked.")
    if not _HOST.fullmatch(host) or not (host == "localhost" or "." in host.strip(".") or ":" in host):
        raise InputError("The link is not a valid web address.")
    return url


@lru_cache(maxsize=4096)
def url_key(url: str) -> str:
    """host/path?query, without scheme, mirror prefix, archive wrapper, fragment or trackers."""
    parts = urlsplit(full_url(_ARCHIVED.sub("", url.strip())))
    host = _MIRROR_PREFIX.sub("", (parts.hostname or "").encode("idna").decode().rstrip("."))
    host = f"[{host}]" if ":" in host else _RENAMED_HOSTS.get(host, host)
    port = f":{parts.port}" if parts.port not in (None, 80, 443) else ""
    path = quote(unquote(parts.path, errors="surrogateescape"), "/:@!$&'()*+,;=", errors="surrogateescape")
    path = _AMP_SUFFIX.sub("", path.rstrip("/")).rstrip("/")
    pairs = parse_qsl(parts.query, keep_blank_values=True, errors="surrogateescape")
    if host == "youtu.be" and path:
        host, path, pairs = "youtube.com", "/watch", [("v", path[1:])]
    if (host, path) == ("youtube.com", "/watch") or (host == "x.com" and "/status/" in path):
        pairs = [pair for pair in pairs if pair[0] == "v"]  # the rest only says who shared it
    query = urlencode(sorted(p for p in pairs if not _TRACKER.fullmatch(p[0])), errors="surrogateescape")
    route = f"#{parts.fragment}" if parts.fragment.startswith(("/", "!")) else ""  # single-page sites
    return f"{host}{port}{path}{'?' if query else ''}{query}{route}"


def host_of(url: str) -> str:
    return urlsplit(f"//{url_key(url)}").hostname or ""


def site_of(url: str) -> str:
    """The registered domain; each blog on a shared host is its own site."""
    host = host_of(url)
    return _split_host(host).top_domain_under_public_suffix or host


def is_home_page(url: str) -> bool:
    return not any(mark in url_key(url) for mark in "/?#")


def valid_url(url: str | None) -> str | None:
    """The link, or None where a corpus or a platform gave something that is not one."""
    try:
        return url if url and url_key(url) else None
    except InputError:
        return None
