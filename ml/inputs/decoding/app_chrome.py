"""Telling a screenshot's message from the app around it: the clock, names, buttons and counts.

Most of this goes by shape and place, so it holds in any language. When in doubt a line stays, since a
lost "Not true" would turn a denial into the claim.
"""

import re
from collections.abc import Sequence
from itertools import pairwise

from ml.inputs.decoding.layout import Line, Paragraph, paragraphs, rows, same_row
from ml.inputs.messages import FORWARDED_LABEL
from ml.inputs.unspaced_scripts import word_count

_CLOCK = r"\d{1,2}:\d\d(?:\s?[ap]\.?\s?m\b\.?)?"
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_COUNT = r"\d[\d.,]*\s?(?:[kmb]|mil|mio)?\b"
_DATE = rf"\b{_MONTH}\s?\d+|\d+\s?{_MONTH}|\d+\s?(?:[smhdwyg]|min|hrs?)\b"
_FIGURES = re.compile(rf"(?i)\S+\.(?:com|org|net|gov|co)\b\S*|{_CLOCK}|{_DATE}|{_COUNT}")
_HANDLE = r"@\s?[\w.]{2,40}(?:@[\w.]+)?"
_BYLINE = re.compile(rf"(?P<name>[^@]{{0,50}}){_HANDLE}\W*(?P<rest>.{{0,20}})")
_TIME_LINE = re.compile(rf"(?i)\W*{_CLOCK}\W{{0,5}}(?:[·•].{{0,60}}|.{{0,2}})")
_TRAILER = re.compile(rf"(?i)(?<=[.!?])\s*{_CLOCK}[\W√v]*$|(?:(?<=\.\.)|(?<=…))\s*(?:see |read |show )?more$")
_STAMP = re.compile(rf"(?i){_CLOCK}|{_DATE}")
_LIKED_BY = re.compile(rf"(?:[A-Z]\w+,? ){{1,4}}and (?i:{_COUNT}) others")
_BUTTON_WORDS = frozenset(
    """a ago at bookmark bookmarks comment comments edited follow followers following for forwarded from
    hours iphone android like likes lte many message more now online others post posts quote quotes relevant
    most replies reply repost reposted reposts retweet retweets see send share shares show subscribe this
    thread times today translate translation tweet tweets twitter type view views volte yesterday your
    public write
    """.split()  # noqa: SIM905
)
_LONGEST_LABEL, _LONGEST_NAME = 3, 5  # words
_TITLE_BAR_DEPTH = 2.5  # heights of the clock
_LABEL_SIZE = 1.25  # times the message's; larger words are a caption or a stamp
_LABEL_DISTANCE = 2  # lines; nearer words may be the message's own short paragraph


def without_interface(lines: Sequence[Line]) -> list[Paragraph]:
    """The paragraphs in reading order. A picture that shows no sign of an app keeps every word."""
    lines = sorted(lines, key=lambda line: line.top)
    if not any(_is_byline(line, lines) or _is_time_stamp(line) for line in lines):
        return paragraphs(rows(lines))
    title_bar = _title_bar(lines)
    lines = [line for line in lines if line not in title_bar]
    lines = rows([line for line in lines if not _TIME_LINE.fullmatch(line.text) or _is_wrapped(line, lines)])
    bylines = [line for line in lines if _is_byline(line, lines)]
    names = [name for byline in bylines if (name := _name_beside(byline, lines))]
    names += [line for line, below in pairwise(lines) if _is_author(line, below, lines)]
    kept = [
        line._replace(text=_TRAILER.sub("", line.text))
        for line in lines
        if line not in bylines and line not in names and (not _is_control(line) or _is_wrapped(line, lines))
    ]
    found = paragraphs(kept)
    body = [line for paragraph in found if _words(paragraph) > _LONGEST_LABEL for line in paragraph]
    return [paragraph for paragraph in found if not _is_label(paragraph, body)]


def _words(paragraph: Paragraph) -> int:
    return sum(word_count(line.text) for line in paragraph)


def _is_time_stamp(line: Line) -> bool:
    return bool(
        _TIME_LINE.fullmatch(line.text)
        or ("·" in line.text and _STAMP.search(line.text) and _is_control(line))
    )


def _title_bar(lines: Sequence[Line]) -> list[Line]:
    """The chat's or page's name: short lines right under the phone's clock, clear of what follows."""
    clock = next(
        (line for line in lines if same_row(line, lines[0]) and _TIME_LINE.fullmatch(line.text)), None
    )
    if clock is None:
        return []
    near = [line for line in lines if line.top - clock.bottom < _TITLE_BAR_DEPTH * clock.height]
    rest = lines[len(near) :]
    titles = [line.text for line in near if not same_row(line, clock)]
    is_short = all(word_count(t) <= _LONGEST_NAME and t[-1] not in ".!?" and not t.isupper() for t in titles)
    has_message = any(word_count(line.text) > _LONGEST_NAME for line in rest)
    is_apart = has_message and rest[0].top - near[-1].bottom > near[-1].height / 2
    return (
        near if is_short and is_apart and not any("@" in line.text for line in lines[: len(near) + 1]) else []
    )


def _is_control(line: Line) -> bool:
    """Nothing but counts, dates, the words on buttons, and icons that were taken for letters."""
    words = re.findall(r"[^\W\d_]{2,}", _FIGURES.sub(" ", _LIKED_BY.sub("", line.text)).lower())
    return _BUTTON_WORDS.issuperset(words) or bool(FORWARDED_LABEL.fullmatch(line.text))


def _is_wrapped(line: Line, lines: Sequence[Line]) -> bool:
    """It carries on a sentence from the line above, which had no room for its first word."""
    first_word = line.width * len(line.text.split()[0]) / len(line.text)
    margin = max(other.right for other in lines if word_count(other.text) > _LONGEST_LABEL or other is line)
    return any(
        abs(line.top - above.bottom) < 0.4 * line.height
        and abs(line.left - above.left) < line.height
        and above.right + first_word + line.height > margin
        and word_count(above.text) > _LONGEST_LABEL
        and above.text[-1] not in ".!?"
        and "@" not in above.text
        and not _is_control(above)
        for above in lines
    )


def _is_byline(line: Line, lines: Sequence[Line]) -> bool:
    """As "Town Crier @crier · 5h". A sentence that mentions someone has other words after the handle."""
    found = _BYLINE.fullmatch(line.text)
    if not found or word_count(found["name"]) > _LONGEST_NAME or _is_wrapped(line, lines):
        return False
    is_dated = bool(found["rest"]) and any(mark in line.text[found.end("name") :] for mark in "·•")
    return is_dated or (_is_control(line._replace(text=found["rest"])) and _is_name(found["name"]))


def _is_name(text: str) -> bool:
    words = text.split()
    return len(words) <= 2 or text.startswith("Replying") or 2 * sum(map(str.islower, words)) < len(words)


def _name_beside(byline: Line, lines: Sequence[Line]) -> Line | None:
    """A handle that stands by itself has the account's name to its left, or just above."""
    if not byline.text.startswith("@"):
        return None
    left = [line for line in lines if same_row(line, byline) and line.left < byline.left]
    above = [
        line
        for line in lines
        if 0 < byline.top - line.top < 2.5 * byline.height
        and abs(line.left - byline.left) < 2 * byline.height
    ]
    name = next(reversed(left or above), None)
    return name if name and word_count(name.text) <= _LONGEST_NAME and not _is_wrapped(name, lines) else None


def _is_author(line: Line, below: Line, lines: Sequence[Line]) -> bool:
    """Without a handle, a post opens with a name above its date or "Forwarded", and the message follows."""
    is_stamp = FORWARDED_LABEL.fullmatch(below.text) or (_STAMP.search(below.text) and _is_control(below))
    is_dated = is_stamp and abs(below.left - line.left) < line.height
    is_name = line.text.istitle() and word_count(line.text) <= _LONGEST_LABEL
    opens_post = any(other.top > below.top and not _is_control(other) for other in lines)
    return bool(is_dated and is_name and opens_post and below.top - line.bottom < line.height / 2)


def _is_label(paragraph: Paragraph, body: Sequence[Line]) -> bool:
    """A few small words that stand apart from the message, such as a tab or a button in any language."""
    line = paragraph[0]
    if (
        not body
        or _words(paragraph) > _LONGEST_LABEL
        or line.text.isupper()
        or paragraph[-1].text[-1] in ".!?:"
    ):
        return False
    nearest = min(body, key=lambda other: abs(other.top - line.top))
    apart = max(line.top - nearest.bottom, nearest.top - paragraph[-1].bottom)
    is_aligned = abs(line.left - nearest.left) < line.height
    stands_apart = not is_aligned or apart > _LABEL_DISTANCE * nearest.height
    return stands_apart and line.height < _LABEL_SIZE * nearest.height
