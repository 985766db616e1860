"""A page's visible text, as the paragraphs that a browser would draw."""

from dataclasses import dataclass

from ml.inputs.unspaced_scripts import UNSPACED, word_count
from server.reading.hidden import Styles
from server.reading.roles import NOT_TEXT, Role, role_of
from server.reading.tree import Document, Element

KEPT_CHARS = 200_000
KEPT_BLOCKS = 5_000
HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
_BOXES = HEADINGS | frozenset(
    """p div section article main header footer aside nav form ul ol li dl dt dd blockquote pre table tr
    figure details summary address center fieldset body br hr""".split()  # noqa: SIM905
)
_PROSE_WORDS = 12
_Asides = tuple[Element, ...]


def count_words(line: str) -> int:
    """A quick count for a line whose words are one space apart."""
    return word_count(line) if not line.isascii() and UNSPACED.search(line) else line.count(" ") + 1


@dataclass(slots=True)
class Block:
    text: str
    owner: Element  # the paragraph, heading or other box that it stands in
    words: int
    linked: float  # the share of it that is links
    is_prose: bool
    at: int  # its place among the document's pieces
    asides: tuple[Element, ...]  # the furniture around it, outermost first
    links: list[str]


class Blocks:
    """Leaves out what is hidden or never the story, unless the headline stands within it."""

    def __init__(self, document: Document, styles: Styles, headline: Element | None) -> None:
        self.found: list[Block] = []
        self._document, self._styles = document, styles
        self._around_headline = set(headline.lineage()) if headline else set()
        self._around_headline.update(document.by_tag["html"], document.by_tag["body"])
        self._pieces: list[str] = []
        self._links: list[str] = []
        self._linked_chars = self._chars = self._at = 0
        self._read(document.root, document.root, (), False)
        self._finish(document.root, ())

    def _read(self, element: Element, owner: Element, asides: _Asides, in_link: bool) -> None:
        elements = self._document.elements
        index, at = element.index + 1, element.start
        while index < element.after and self._chars < KEPT_CHARS and len(self.found) < KEPT_BLOCKS:
            child = elements[index]
            if at < child.start:
                self._add(at, child.start, in_link)
            index, at = child.after, child.end
            if self._pieces and child.tag in _BOXES:
                self._finish(owner, asides)
            if child.start < child.end:
                self._read_child(child, owner, asides, in_link)
        if at < element.end and index >= element.after:
            self._add(at, element.end, in_link)

    def _read_child(self, child: Element, owner: Element, asides: _Asides, in_link: bool) -> None:
        tag, role = child.tag, None
        if child not in self._around_headline:
            if tag in NOT_TEXT or (role := role_of(child)) is Role.NEVER:
                return
            if child.attributes and self._styles.hide(child):
                return
        if tag == "a" and "href" in child.attributes:
            self._links.append(child.attributes["href"])
            in_link = True
        if tag in _BOXES or (role and child.after - child.index > 3):
            self._finish(owner, asides)
            asides = (*asides, child) if role else asides
            self._read(child, child, asides, in_link)
            self._finish(child, asides)
        elif not role or tag == "a":
            self._read(child, owner, asides, in_link)
            if tag in ("td", "th"):
                self._pieces.append(" ")

    def _add(self, start: int, end: int, in_link: bool) -> None:
        pieces = self._document.pieces[start:end]
        if not self._pieces and len(pieces) == 1 and pieces[0].isspace():
            return  # most of a page's text is indentation
        self._at = start
        self._pieces += pieces
        if in_link:
            self._linked_chars += len("".join(pieces).strip())

    def _finish(self, owner: Element, asides: _Asides) -> None:
        if not self._pieces:
            return
        if words := "".join(self._pieces)[:KEPT_CHARS].split():
            text = " ".join(words)
            self._chars += len(text)
            linked = self._linked_chars / len(text)
            count = count_words(text)
            is_prose = count >= _PROSE_WORDS and linked < 0.5 and owner.tag not in HEADINGS
            self.found.append(Block(text, owner, count, linked, is_prose, self._at, asides, self._links))
            self._links = []
        self._pieces, self._linked_chars = [], 0
