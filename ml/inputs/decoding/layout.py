"""Putting recognised lines in reading order: rows, then paragraphs, then columns."""

import re
from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from ml.inputs.unspaced_scripts import UNSPACED

# Distances are in heights of a line.
_WORD_GAP = 0.9
_LINE_GAP = 0.65
_INDENT = 3
_PADDING = 0.6  # around recognised lines, so that those of two columns may overlap by this much
_COLUMN_WIDTH = 5
_COLUMN_LINES = 2
_MOST_SIZE_RATIO = 1.7  # between the lines of one paragraph
_FULL_LINE = 0.6  # of the paragraph's width; a shorter line was ended on purpose
_BROKEN_WORD = re.compile(r"[^\W\d_]{2}-$")


class Line(NamedTuple):
    text: str
    confidence: float
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return max(self.bottom - self.top, 1)


Paragraph = list[Line]


def _around(lines: Sequence[Line], text: str = "") -> Line:
    _, confidences, lefts, tops, rights, bottoms = zip(*lines, strict=True)
    return Line(text, min(confidences), min(lefts), min(tops), max(rights), max(bottoms))


def _alike(one: Line, other: Line) -> bool:
    return max(one.height, other.height) < _MOST_SIZE_RATIO * min(one.height, other.height)


def same_row(one: Line, other: Line) -> bool:
    return min(one.bottom, other.bottom) - max(one.top, other.top) > 0.6 * min(one.height, other.height)


def rows(lines: Sequence[Line]) -> list[Line]:
    """Large or widely spaced words are often found one by one. They are joined, from the top down."""
    joined: list[Line] = []
    for line in sorted(lines, key=lambda line: line.left):
        for at, row in enumerate(joined):
            is_near = same_row(row, line) and line.left - row.right < _WORD_GAP * line.height
            if is_near and _alike(row, line) and not _starts_a_column(line, lines):
                joined[at] = _around((row, line), f"{row.text} {line.text}")
                break
        else:
            joined.append(line)
    return sorted(joined, key=lambda line: line.top)


def _starts_a_column(line: Line, lines: Sequence[Line]) -> bool:
    """A gutter may be as narrow as a wide space, but other lines of running text start at its edge too."""
    aligned = [other for other in lines if abs(other.left - line.left) < line.height / 2]
    return sum(other.width > _COLUMN_WIDTH * other.height for other in aligned) >= _COLUMN_LINES


def paragraphs(lines: Sequence[Line]) -> list[Paragraph]:
    """`lines` are from the top down."""
    found: list[Paragraph] = []
    for line in lines:
        above = [paragraph for paragraph in found if _continues(paragraph[-1], line)]
        beside = [other for other in lines if other is not line and same_row(other, line)]
        # A line that spans two columns is their heading or their footer.
        last = above[0][-1] if len(above) == 1 else None
        if last and _is_aligned(last, line) and not any(_continues(last, other) for other in beside):
            above[0].append(line)
        else:
            found.append([line])
    return _in_reading_order(found)


def _continues(above: Line, line: Line) -> bool:
    shared = min(above.right, line.right) - max(above.left, line.left)
    overlaps = shared > _PADDING * min(line.height, line.width, above.width)
    is_next = line.top - above.bottom < _LINE_GAP * min(above.height, line.height)
    return overlaps and is_next and _alike(above, line) and not same_row(above, line)


def _is_aligned(above: Line, line: Line) -> bool:
    """On the left, on the right, or in the centre."""
    left, right = (above.left - line.left) / line.height, (above.right - line.right) / line.height
    return abs(left) < _INDENT or abs(right) < 1 or abs(left + right) < _INDENT


def _in_reading_order(found: list[Paragraph]) -> list[Paragraph]:
    """The recursive XY-cut: split at a gutter from top to bottom, or else at the widest gap across."""
    padding = _PADDING * min((line.height for paragraph in found for line in paragraph), default=0)
    for start, end in (("left", "right"), ("top", "bottom")):
        found = sorted(found, key=lambda paragraph: getattr(_around(paragraph), start))
        boxes = [_around(paragraph) for paragraph in found]
        reached = accumulate((getattr(box, end) for box in boxes), max)
        gaps = [getattr(box, start) - edge for box, edge in zip(boxes[1:], reached, strict=False)]
        if gaps and max(gaps) > -padding:
            cut = gaps.index(max(gaps)) + 1
            return _in_reading_order(found[:cut]) + _in_reading_order(found[cut:])
    return found


def joined(lines: Sequence[str], widths: Sequence[float]) -> str:
    """Wrapped lines as running text. A break stays where a short line is followed by a new sentence."""
    text, full = lines[0], _FULL_LINE * max(widths)
    for (above, line), width in zip(pairwise(lines), widths, strict=False):
        if _BROKEN_WORD.search(above):
            text = text.removesuffix("-") if line[0].islower() else text
        elif width < full and line[0].isupper() and not (above + line).isupper():
            text += "\n"
        elif not (UNSPACED.match(above[-1]) and UNSPACED.match(line)):
            text += " "
        text += line
    return text
