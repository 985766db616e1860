"""What people call their columns, and what a link looks like in a cell."""

import re
from collections.abc import Iterable


def _with_prefixes(*names: str) -> tuple[str, ...]:
    return (
        *names,
        *(f"{prefix} {name}" for name in names for prefix in ("article", "story", "news", "page")),
    )


# Each in order of preference.
LINK_HEADERS = (*_with_prefixes("url", "link"), "urls", "links", "web address", "permalink", "href", "uri")
TITLE_HEADERS = (*_with_prefixes("title", "headline"), "titles", "headlines", "heading")
TEXT_HEADERS = (*_with_prefixes("text", "body", "content"), "full text", "body text", "texts", "article")
ID_HEADERS = (*_with_prefixes("id"), "identifier", "ref", "reference")

INVISIBLE = "\ufeff\u200b\u200e\u200f"  # these come along when a link is copied from a chat or a page

_LINK = re.compile(
    r"https?://\S+|(?:[\w-]{1,63}\.){1,8}[a-z]{2,24}(?::\d+)?(?:[/?#]\S*)?|(?i:https?://\S+|www\.\S+)"
)


def header_key(name: str) -> str:
    """One spelling for "Article URL", "article_url" and "articleUrl:"."""
    return re.sub(r"[\W_]+", "", name[:200].casefold())


def header_keys(names: Iterable[str]) -> list[str]:
    return [header_key(name) for name in names]


def is_link(cell: str) -> bool:
    return _LINK.fullmatch(cell.strip()) is not None


def mostly_links(cells: Iterable[str]) -> bool:
    found = [is_link(cell) for cell in cells if cell]
    return 2 * sum(found) > len(found)
