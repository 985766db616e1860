"""What a decoder reports, and the words of one image."""

from collections.abc import Sequence
from typing import NamedTuple, TypedDict

from ml.inputs.decoding.app_chrome import without_interface
from ml.inputs.decoding.layout import Line, joined, paragraphs, rows
from ml.inputs.unspaced_scripts import UNSPACED

_LEAST_CONFIDENCE = 0.7
# A line in an unknown script comes back nearly empty, often with high confidence.
_FEWEST_CHARACTERS_A_HEIGHT = 0.7
_SHORTEST_LINE = 3  # heights; anything shorter that cannot be read is likely an icon
_FEWEST_LETTERS = 4
_FEWEST_ILLEGIBLE = 8  # heights of line in all; less is a logo or a pattern


class Decoded(TypedDict, total=False):
    """A step of a decoder's work. Later steps add to or replace the keys of earlier ones."""

    progress: float
    thumbnail: str
    text: str
    language: str
    notes: list[str]


class Words(NamedTuple):
    text: str
    has_illegible: bool  # some writing was seen that could not be read


def words_of(lines: Sequence[Line], may_be_screenshot: bool = True) -> Words:
    """No text where most of the writing is illegible, since scraps of it would mislead."""
    legible = [line for line in lines if _is_legible(line)]
    found = without_interface(legible) if may_be_screenshot else paragraphs(rows(legible))
    illegible = [
        line for line in lines if not _is_legible(line) and line.width > _SHORTEST_LINE * line.height
    ]
    has_illegible = sum(line.width / line.height for line in illegible) > _FEWEST_ILLEGIBLE
    text = "\n".join(joined([line.text for line in one], [line.width for line in one]) for one in found)
    read_area = sum(line.width * line.height for one in found for line in one)
    mostly_illegible = sum(line.width * line.height for line in illegible) > 2 * read_area
    if sum(map(str.isalpha, text)) < _FEWEST_LETTERS or (has_illegible and mostly_illegible):
        return Words("", has_illegible)
    return Words(text, has_illegible)


def _is_legible(line: Line) -> bool:
    characters = sum(map(str.isalnum, line.text)) + len(UNSPACED.findall(line.text))
    if len(line.text) == 1 and not (line.text.isascii() and line.confidence > 0.95):
        return False  # an icon
    is_dense = characters >= _FEWEST_CHARACTERS_A_HEIGHT * line.width / line.height
    return bool(characters) and is_dense and line.confidence >= _LEAST_CONFIDENCE
