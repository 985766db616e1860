"""One key for every spelling of a story's link."""

import posixpath
import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations
from urllib.parse import quote, unquote, urlencode, urlsplit

from ml.inputs.urls.hosts import usual_name
from ml.inputs.urls.parameters import page_parameters, parameters_in
from ml.inputs.urls.wrappers import innermost
from ml.support.errors import InputError

# Raise it whenever a link's key or site changes: a database re-keys itself when it sees a new edition.
RULES_EDITION = 3

_PLAIN_PATH = re.compile(r"[A-Za-z0-9_.~/:@!$&'()*+,;=-]*")
_DOT_STEP = re.compile(r"/\.\.?(?:/|$)")
_PATH_EXTRAS = re.compile(
    r"""
    (?: (?<=.)/amp(?:\.html)? | (?<=[^/.])\.amp )$  # the AMP page, marked at the end,
    | \.amp (?=\.html?$)
    | (?:^/platform)? /amp(?:html)? (?=/.)  # or as a step of the path
    | /comment-page-\d+$ | (?:&|%3F)utm_\w+=.*  # tags that were added with no "?"
    | (?<=\w)[.,]$  # the end of the sentence that it stood in
    | /index\.html?$ | ;jsessionid=[\w.-]*$
    """,
    re.VERBOSE,
)
_VIDEO = re.compile(
    r"(?:youtu\.be|youtube\.com/(?:shorts|live|embed|v))/(?!videoseries$|live_stream$)([\w-]+)"
)
# Posts have an id. The words around it change with the button that shared them.
_POSTS = {
    "x.com": (re.compile(r"/(?:i/web|(\w+))/status(?:es)?/(\d+)(?:/(?:photo|video)/\d)?"), "/{}/status/{}"),
    "instagram.com": (re.compile(r"(?:/[\w.]+(?<!/share))?/(?:p|reels?|tv)/([\w-]+)"), "/p/{}"),
    "reddit.com": (re.compile(r"/r/(\w+)/comments/(\w+)(?:/[^/]+)?"), "/r/{}/comments/{}"),
}


@lru_cache(maxsize=4096)
def url_key(url: str) -> str:
    """host/path?query of the story, without wrappers, scheme, mirrors, AMP marks or share parameters."""
    address = innermost(url)
    host, path = usual_name(address.host), _usual_path(address.path)
    if host in _POSTS and (post := _POSTS[host][0].fullmatch(path)):
        handle, *rest = post.groups("i")
        path = _POSTS[host][1].format(handle.lower() if rest else handle, *rest)
    if host.startswith("youtu") and (video := _VIDEO.fullmatch(host + path)):
        return f"youtube.com/watch?v={video[1]}"
    query = _query(page_parameters(host, path, address.query)) if address.query else ""
    port = "" if address.port in (None, 80, 443) else f":{address.port}"
    is_route = address.fragment.startswith(("/", "!")) and address.fragment.strip("/!")  # single-page sites
    route = f"#{address.fragment}" if is_route else ""
    return f"{f'[{host}]' if ':' in host else host}{port}{path}{query}{route}"


def literal_keys(url: str) -> set[str]:
    """The link's key, and those that keep more of its spelling: its host, its path or some parameters.

    Each edition of the rules merges more spellings. A digest of a key cannot be re-keyed without its link,
    so one that was stored under earlier rules is found by these.
    """
    address, key = innermost(url), url_key(url)
    rest, mark, route = key.partition("#")
    page, _, query = rest.partition("?")
    path = _escaped(address.path).rstrip("/")
    pages = {page, address.host + path, usual_name(address.host) + path}
    kept = parameters_in(query)
    dropped = [p for p in parameters_in(address.query) if p not in kept and not p[0].startswith("utm_")][:4]
    more = (more for size in range(len(dropped) + 1) for more in combinations(dropped, size))
    return {key} | {f"{page}{_query([*kept, *pairs])}{mark}{route}" for pairs in more for page in pages}


def _query(pairs: Sequence[tuple[str, str]]) -> str:
    return f"?{urlencode(sorted(pairs), errors='surrogateescape')}" if pairs else ""


def _escaped(path: str) -> str:
    if _PLAIN_PATH.fullmatch(path):
        return path
    return quote(unquote(path, errors="surrogateescape"), "/:@!$&'()*+,;=", errors="surrogateescape")


def _usual_path(path: str) -> str:
    path = _escaped(path)
    if "/." in path and _DOT_STEP.search(path):
        path = posixpath.normpath(path)
    removed = 1
    while removed:
        path, removed = _PATH_EXTRAS.subn("", path.rstrip("/"))
    return path


def plain_url(url: str) -> str:
    """The story's link as its site spells it: unwrapped, and without share parameters."""
    address = innermost(url)
    pairs = set(page_parameters(usual_name(address.host), _usual_path(address.path), address.query))
    given = address.query.replace("&amp;", "&").split("&")
    query = "&".join(text for text in given if any(pair in pairs for pair in parameters_in(text)))
    fragment = address.fragment if "#" in url_key(url) else ""
    return urlsplit(address.url)._replace(query=query, fragment=fragment).geturl()


def host_of(url: str) -> str:
    """The story's host, which for a wrapped link is not the one that it is fetched from."""
    host = usual_name(innermost(url).host)
    return "youtube.com" if host == "youtu.be" else host


def valid_url(url: str | None) -> str | None:
    """The link, or None where a corpus or a platform gave something that is not one."""
    try:
        return url if url and url_key(url) else None
    except InputError:
        return None
