"""Pages that hold no one story."""

import re
from urllib.parse import parse_qsl

from ml.inputs.urls.keys import url_key

_FRONT_PAGE = re.compile(
    r"""
    [^/]+ (/[a-z]{2}([-_][a-z]{2})?)? (/(home|index|default)(\.\w+)? | /news | /search)?
    | [^/]+ / (@|(author|category|channel|profile|tag|topic|user)/) (?!([^/-]+-){4}) [^/]+
    | (x\.com|instagram\.com|t\.me(/s)?|rumble\.com(/c)?) / (?![^/]*\.html$) [^/]+
    | x\.com/hashtag/[^/]+ | reddit\.com/[ru]/[^/]+
    | facebook\.com / ((groups|pg|people/[^/]+|pages/[^/]+)/)? (?!\d+$)[^/]+ (/(posts|photos|videos))?
    | facebook\.com / (groups|people/[^/]+|pages/[^/]+) / \d+
    | youtube\.com / ((c|channel|user)/)? [^/]+ (/(featured|videos|shorts|streams))?
    """,
    re.VERBOSE,
)
_LANGUAGE = frozenset(("hl", "lang", "locale"))
_SEARCH = frozenset(("q", "s", "search_query"))


def is_front_page(url: str) -> bool:
    """A home, profile, search or listing page: what it shows changes by the hour."""
    key = url_key(url).lower()
    page, _, query = key.partition("?")
    if page == "facebook.com/profile.php":
        return True
    if "#" in key or not _FRONT_PAGE.fullmatch(page):
        return False
    return not any(_picks_a_story(name, value) for name, value in parse_qsl(query, keep_blank_values=True))


def _picks_a_story(name: str, value: str) -> bool:
    """Any parameter may, as in "/?p=123" or "/?q=node/7", but a language or the words of a search."""
    if name in _SEARCH:
        return "/" in value or value.isdecimal()
    return name not in _LANGUAGE
