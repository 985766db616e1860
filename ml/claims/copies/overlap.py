"""Telling a copy of a story from a report that quotes it, or a page that shares only its footer."""

import re

from ml.claims.copies.minhash import FEWEST_LETTERS, RUN, covered, letters_of
from ml.claims.copies.story_text import StoryText

_LONGEST_POST = 300  # letters
# The least shares that a copy has in common with its original.
_OF_EACH, _OF_BOTH, _OF_POST = 0.45, 0.59, 0.65
_OF_HEADLINE, _OF_REST, _NEARLY_ALL = 0.3, 0.06, 0.93
_QUOTATION = re.compile(r'“[^”]*”|"[^"]*"|(?m:^>.*)')
_LONG_WORD = re.compile(r"\w{6,}")  # shorter words name no topic


def likeness(copy: StoryText, original: StoryText) -> float:
    """From 0, for what is no copy, to 1."""
    source = original.sentences()
    ours, theirs = letters_of("".join(copy.sentences())), letters_of("".join(source))
    if min(len(ours), len(theirs)) < FEWEST_LETTERS:
        return 0.0
    taken, kept = float(covered(ours, theirs).mean()), float(covered(theirs, ours).mean())
    if len(theirs) <= _LONGEST_POST:
        is_copy = kept >= _OF_POST and taken >= 1 / 3
    else:
        is_copy = (
            min(kept, taken) >= _OF_EACH
            and (kept + taken) / 2 >= _OF_BOTH
            and (kept >= _NEARLY_ALL or _shares_the_subject(original.title, source, ours))
        )
    return (kept + taken) / 2 if is_copy and not _quotes_it(copy, original, theirs, taken) else 0.0


def _shares_the_subject(title: str, source: list[str], ours: bytes) -> bool:
    """What the two share is on the subject of the original's headline or of its rest, as no footer is."""
    shared, rest = set[str](), set[str]()
    for sentence in source:
        side = shared if letters_of(sentence)[:RUN] in ours else rest
        side.update(_LONG_WORD.findall(sentence.lower()))
    topics = ((set(_LONG_WORD.findall(title.lower())), _OF_HEADLINE), (rest, _OF_REST))
    return not rest or any(topic and len(topic & shared) >= enough * len(topic) for topic, enough in topics)


def _quotes_it(copy: StoryText, original: StoryText, theirs: bytes, taken: float) -> bool:
    """It has words of its own, and sets most of the story in quotation marks."""
    quoted, quoted_before = (letters_of(" ".join(_QUOTATION.findall(s.body))) for s in (copy, original))
    return taken < 1 and bool(covered(theirs, quoted).sum() - len(quoted_before) > len(theirs) / 2)
