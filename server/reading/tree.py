"""Parsing HTML into a flat list of elements over a flat list of pieces of text.

Only the parser's events are used. Building its tree is slower, and quadratic in a tag's attributes.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from copy import copy

from lxml import etree

from ml.support.errors import InputError

MAX_TAGS = 150_000
MAX_DEPTH = 250
MAX_ATTRIBUTES = 300_000
MAX_ATTRIBUTES_PER_TAG = 500

_CONTROL_BYTES = bytes(set(range(32)) - set(b"\t\n\r"))


class Element:
    """It holds `Document.pieces[start:end]`, and `Document.elements[index:after]` are it and all within."""

    __slots__ = ("after", "attributes", "end", "index", "parent", "start", "tag")

    def __init__(
        self, tag: str, attributes: Mapping[str, str], parent: "Element | None", index: int, start: int
    ) -> None:
        self.tag = tag
        self.attributes = attributes
        self.parent = parent
        self.index = self.after = index
        self.start = self.end = start

    def holds(self, other: "Element") -> bool:
        return self.index <= other.index < self.after

    def lineage(self) -> Iterator["Element"]:
        """Itself, then each element around it."""
        element: Element | None = self
        while element:
            yield element
            element = element.parent

    def names(self) -> list[str]:
        """Its classes and its id, as a style sheet spells them."""
        classes = [f".{name}" for name in self.attributes.get("class", "")[:2_000].split()]
        return [*classes, f"#{self.attributes['id']}"] if "id" in self.attributes else classes


class Document:
    """Filled by lxml's parser, which calls `start`, `data`, `end` and `close`."""

    def __init__(self) -> None:
        self.root = self._open = Element("body", {}, None, 0, 0)
        self.elements = [self.root]
        self.by_tag: defaultdict[str, list[Element]] = defaultdict(list)
        self.pieces: list[str] = []
        self.data = self.pieces.append
        self._depth = self._attributes = 0

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        count = len(attributes)
        self._attributes += count
        self._depth += 1
        if count > MAX_ATTRIBUTES_PER_TAG or self._attributes > MAX_ATTRIBUTES:
            raise InputError(
                f"The page has over {MAX_ATTRIBUTES:,} attributes, or {MAX_ATTRIBUTES_PER_TAG} on one tag."
            )
        if self._depth > MAX_DEPTH:
            raise InputError(f"The page's tags are nested more than {MAX_DEPTH} deep.")
        # For a tag without attributes, lxml passes a mapping that is slow to ask.
        element = Element(tag, attributes if count else {}, self._open, len(self.elements), len(self.pieces))
        self._open = element
        self.elements.append(element)
        self.by_tag[tag].append(element)

    def end(self, tag: str) -> None:
        element = self._open
        element.end = len(self.pieces)
        element.after = len(self.elements)
        self._open = element.parent or element
        self._depth -= 1

    def close(self) -> None:
        for element in self._open.lineage():
            element.end, element.after = len(self.pieces), len(self.elements)

    def text_of(self, element: Element) -> str:
        return "".join(self.pieces[element.start : element.end])


def parse(html: str) -> Document:
    if html.count("<") > MAX_TAGS:
        raise InputError(f"The page has more than {MAX_TAGS:,} tags.")
    document = Document()
    parser = etree.HTMLParser(target=document, encoding="utf-8", huge_tree=True)  # type: ignore[call-overload]
    etree.fromstring(html.encode(errors="replace").translate(None, _CONTROL_BYTES) or b" ", parser)
    # The parser is part of a cycle, and would keep all of this in memory until the next collection.
    parsed = copy(document)
    vars(document).clear()
    return parsed
