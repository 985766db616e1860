"""Articles that several corpora hold. A copy on each side of a split would flatter any model."""

import re
from collections.abc import Iterable

from ml.corpora.story import Story
from ml.inputs.normalise import normalise
from ml.inputs.urls import url_key

_SHINGLE_WORDS = 8


def without_copies(stories: Iterable[Story], of: Iterable[Story] = ()) -> list[Story]:
    """The stories less any copy of those in `of`. Of two copies, one that names no site goes too."""
    excluded = {mark for story in of for mark in _marks(story)}
    seen: set[str] = set()
    kept = []
    for story in sorted(stories, key=lambda story: story.site is None):
        marks = _marks(story)
        if not _is_copy(marks, excluded) and (story.site or not _is_copy(marks, seen)):
            kept.append(story)
            seen |= marks if story.site else set()
    return kept


def _marks(story: Story) -> set[str]:
    """The link, the headline and a sample of word runs that does not depend on where the text starts."""
    words = re.findall(r"\w+", normalise(story.text[:3000]).lower())
    marks = {" ".join(words[at : at + _SHINGLE_WORDS]) for at, word in enumerate(words) if word == "the"}
    title = re.findall(r"\w+", normalise(story.title).lower())
    if len(title) > 4:
        marks.add("=" + " ".join(title))
    if story.url:
        marks.add("=" + url_key(story.url))
    return marks


def _is_copy(marks: set[str], known: set[str]) -> bool:
    shared = marks & known
    return any(mark.startswith("=") for mark in shared) or len(shared) > max(2, 0.4 * len(marks))
