"""The links that a person sees in a cell."""

import re
from collections.abc import Iterable

from ml.inputs.tables.names import INVISIBLE, is_link

_LONGEST_CELL = 50_000
_WORDS_BEFORE_A_LINK = 8
_NOTE = re.compile(r"\s(?:\([^()/]*\)|\[[^\[\]/]*\]|[-–—]\s[^/\n]*$)", re.MULTILINE)
_BETWEEN_LINKS = re.compile(r"\s+|[,;|](?=https?://|www\.)|(?<=[a-z\d])(?=https?://)")
_BRACKETED = re.compile(r"(?:\[[^\[\]]{0,300}\])?\((https?://[^\s()]+)\)")  # as in Markdown
_AROUND_A_LINK = f'<>"“”‘’{INVISIBLE}'
_FILLER = re.compile(r"[\W\d]*|and|or|also")  # bullets and numbers too
_SITE = re.compile(r"(?:https?://)?[^/?#]+/?", re.IGNORECASE)
_ELLIPSIS = re.compile(r"…|\.\.\.(?:/|$)")
_PICTURE = re.compile(r"\.(?:jpe?g|png|gif|webp)(?:\?|$)", re.IGNORECASE)


class HyperlinkedCell(str):
    """A workbook cell whose words lead to a page."""

    target: str

    def __new__(cls, shown: str, target: str = "") -> "HyperlinkedCell":
        cell = super().__new__(cls, shown)
        cell.target = target
        return cell


def hyperlinked(shown: str, target: str) -> str:
    """An address that is written out wins, since editing or copying a cell keeps its old hyperlink."""
    if not links_in(target):
        return shown
    if is_link(shown) and (is_cut_short(shown) or _SITE.fullmatch(shown)):
        start = re.sub(r"^(?:https?://)?(?:www\.)?", "", _ELLIPSIS.split(shown)[0].lower())
        return target if start in target.lower() else shown
    return shown if any(map(may_be_story, links_in(shown))) else HyperlinkedCell(shown or target, target)


def links_in(cell: str) -> list[str]:
    """A list of links, or one after a few words. Among other words, a link may be cut or be an aside."""
    if "." not in cell or len(cell) > _LONGEST_CELL:
        return [cell] if is_link(cell) else []
    cell = _NOTE.sub("", _BRACKETED.sub(r" \1 ", cell))
    words = [word.rstrip(",;").strip(_AROUND_A_LINK) for word in _BETWEEN_LINKS.split(cell)]
    words = [word for word in words if is_link(word) or not _FILLER.fullmatch(word)]
    links = [word for word in words if is_link(word) and ("/" in word or len(words) == 1)]
    is_introduced = links == words[-1:] and len(words) <= _WORDS_BEFORE_A_LINK + 1
    return list(dict.fromkeys(links)) if links == words or is_introduced else []


def starts_with_link(cell: str) -> bool:
    first = cell[:10_000].split(maxsplit=1)
    return bool(first) and is_link(first[0]) and (len(first) == 1 or "/" in first[0])


def mostly_links(cells: Iterable[str]) -> bool:
    found = [starts_with_link(cell) for cell in cells if cell]
    return 2 * sum(found) > len(found)


def is_cut_short(link: str) -> bool:
    return _ELLIPSIS.search(link) is not None


def may_be_story(link: str) -> bool:
    """Not a site's home page, nor a picture."""
    return not _SITE.fullmatch(link) and not _PICTURE.search(link)
