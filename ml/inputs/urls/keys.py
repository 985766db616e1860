"""One key for every spelling of a story's link."""

import posixpath
import re
from functools import lru_cache
from urllib.parse import quote, unquote, urlencode, urlsplit

from ml.inputs.urls.hosts import usual_name
from ml.inputs.urls.parameters import page_parameters, parameters_in
from ml.inputs.urls.wrappers import innermost
from ml.support.errors import InputError

# Raise it whenever a link's key or site changes: a database re-keys itself when it sees a new edition.
RULES_EDITION = 2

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
    pairs = page_parameters(host, path, address.query) if address.query else ()
    query = f"?{urlencode(sorted(pairs), errors='surrogateescape')}" if pairs else ""
    port = "" if address.port in (None, 80, 443) else f":{address.port}"
    is_route = address.fragment.startswith(("/", "!")) and address.fragment.strip("/!")  # single-page sites
    route = f"#{address.fragment}" if is_route else ""
    return f"{f'[{host}]' if ':' in host else host}{port}{path}{query}{route}"


def _usual_path(path: str) -> str:
    if not _PLAIN_PATH.fullmatch(path):
        path = quote(unquote(path, errors="surrogateescape"), "/:@!$&'()*+,;=", errors="surrogateescape")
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
