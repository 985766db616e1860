"""What people call their columns, and what a link looks like in a cell."""

import re
from collections.abc import Iterable, Sequence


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

_NAMES_SHOWN = 12
_LINK = re.compile(
    r"https?://\S+|(?:[\w-]{1,63}\.){1,8}[a-z]{2,24}(?::\d+)?(?:[/?#]\S*)?|(?i:https?://\S+|www\.\S+)"
)


def header_key(name: str) -> str:
    """One spelling for "Article URL", "article_url" and "articleUrl:"."""
    return re.sub(r"[\W_]+", "", name[:200].casefold())


def header_keys(names: Iterable[str]) -> list[str]:
    return [header_key(name) for name in names]


def header_words(name: str) -> list[str]:
    """The words of "Our verdict (final)" or "ourVerdict", without what is in brackets."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name[:200].partition(" (")[0])
    return re.findall(r"[^\W_]+", spaced.casefold())


def is_link(cell: str) -> bool:
    return _LINK.fullmatch(cell.strip()) is not None


def listed(names: Sequence[str]) -> str:
    """Names in a message."""
    rest = f" and {len(names) - _NAMES_SHOWN:,} more" if len(names) > _NAMES_SHOWN else ""
    return ", ".join(f'"{name[:80]}"' for name in names[:_NAMES_SHOWN]) + rest
