"""How a copy differs from a story. Hoaxes are made by doctoring true stories, so small changes matter most.

Cutting a long passage, or adding lines before and after, leaves a story what it was. Any other change may be
the very thing that made it false.
"""

import re
from difflib import SequenceMatcher
from itertools import pairwise
from typing import NamedTuple

from ml.claims.copies.story_text import StoryText

_FEWEST_MATCHED = 4  # words in a row; fewer match by chance
_LONG_CUT_WORDS, _LONG_CUT_SHARE = 60, 0.25  # either makes a cut longer than what a hoaxer adds
_REWRITTEN = 0.3  # the share of long words that two passages have in common
_LONGEST_CAPTION = 12  # words
_STEM, _OF_HEADLINE = 4, 0.3  # letters that stand for a word, and the share of them that a text needs
_QUOTED_WORDS, _CONTEXT = 25, 2
_WORD = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d]+(?:['’][^\W\d]+)*")
_SENTENCE_END = re.compile(r"[.!?。！？।؟]\W*$")
_TITLE_PARTS = re.compile(r"\s[|–—-]\s")


class Comparison(NamedTuple):
    is_identical: bool
    difference: str | None = None  # in words; None for the same story, whole or trimmed
    before: str = ""  # the copy's own words around the story
    after: str = ""


class _Words(NamedTuple):
    shown: list[str]  # each with the punctuation and spaces that go with it
    compared: list[str]
    in_caption: list[bool]  # captions, bylines and labels differ from site to site

    @classmethod
    def of(cls, text: str, is_caption: bool = False) -> "_Words":
        words = list(_WORD.finditer(text))
        starts = [
            text.rfind(" ", before.end(), word.start()) + 1 or word.start()
            for before, word in pairwise(words)
        ]
        shown = [text[start:end] for start, end in pairwise([0, *starts, len(text)])] if words else []
        return cls(shown, [word[0].casefold().replace("’", "'") for word in words], [is_caption] * len(words))

    def quoted(self, start: int, end: int, context: int = 0) -> str:
        words = self.shown[max(start - context, 0) : end + context]
        return f"“{_joined(words[:_QUOTED_WORDS])}{'…' * (len(words) > _QUOTED_WORDS)}”"


def compare(copy: StoryText, original: StoryText) -> Comparison:
    if not copy.headline and _lacks_the_headlines_point(copy, original):
        return Comparison(
            False, "This text lacks that story's headline, and does not say the same in other words."
        )
    whole = _Words.of(" ".join(copy)).compared
    if any(whole == _Words.of(version).compared for version in (" ".join(original), original.body)):
        return Comparison(is_identical=True)
    if copy.headline and original.headline and _headline(copy) != _headline(original):
        return Comparison(False, f"This text has another headline: “{copy.headline}”.")
    ours, theirs = _prose(copy), _prose(original)
    blocks = SequenceMatcher(None, ours.compared, theirs.compared, autojunk=False).get_matching_blocks()
    *matches, end = (block for block in blocks if block.size >= _FEWEST_MATCHED or not block.size)
    if not matches:
        return Comparison(False, "This text is worded differently.")
    our_start = their_start = 0
    for number, (our_end, their_end, size) in enumerate([*matches, end]):
        is_at_an_end = number in (0, len(matches))
        if found := _change(
            ours, range(our_start, our_end), theirs, range(their_start, their_end), is_at_an_end
        ):
            return Comparison(False, found)
        our_start, their_start = our_end + size, their_end + size
    before, after = ours.shown[: matches[0].a], ours.shown[matches[-1].a + matches[-1].size :]
    if ours.compared[: matches[0].a] == _Words.of(original.headline).compared:
        before = []
    return Comparison(False, None, _joined(before), _joined(after))


def _joined(shown: list[str]) -> str:
    return " ".join("".join(shown).split())


def _lacks_the_headlines_point(copy: StoryText, original: StoryText) -> bool:
    """A hoax may be a true story under a false headline, which the bare story does not repeat."""
    stems = {word[:_STEM] for word in _headline(original) if len(word) >= _STEM}
    found = stems & {word[:_STEM] for word in _Words.of(" ".join(copy)).compared}
    return len(found) < _OF_HEADLINE * len(stems)


def _headline(story: StoryText) -> list[str]:
    """Without the name of the site."""
    return _Words.of(max(_TITLE_PARTS.split(story.headline), key=len)).compared


def _prose(story: StoryText) -> _Words:
    sentences = story.sentences()
    is_caption = [not _SENTENCE_END.search(s) and len(s.split()) <= _LONGEST_CAPTION for s in sentences]
    is_article = sum(is_caption) < len(sentences) / 2  # a post may have no full stops at all
    words = _Words([], [], [])
    for sentence, caption in zip(sentences, is_caption, strict=True):
        more = _Words.of(f"{sentence} ", caption and is_article)
        words.shown.extend(more.shown)
        words.compared.extend(more.compared)
        words.in_caption.extend(more.in_caption)
    return words


def _change(ours: _Words, added: range, theirs: _Words, missing: range, is_at_an_end: bool) -> str | None:
    if all(ours.in_caption[added.start : added.stop]):
        added = range(added.start, added.start)
    if all(theirs.in_caption[missing.start : missing.stop]):
        is_inserted = added and not is_at_an_end
        return (
            f"This text adds words: {ours.quoted(added.start, added.stop, _CONTEXT)}."
            if is_inserted
            else None
        )
    is_long_cut = len(missing) >= min(_LONG_CUT_WORDS, _LONG_CUT_SHARE * len(theirs.shown))
    if is_long_cut and len(theirs.shown) > _LONG_CUT_WORDS:
        new, old = (
            {w for w in side.compared[at.start : at.stop] if len(w) > 4}
            for side, at in ((ours, added), (theirs, missing))
        )
        if not added or (is_at_an_end and len(new & old) <= max(_REWRITTEN * min(len(new), len(old)), 1)):
            return None
    if not added:
        return f"This text lacks the words {theirs.quoted(missing.start, missing.stop)}."
    was, now = (
        theirs.quoted(missing.start, missing.stop, _CONTEXT),
        ours.quoted(added.start, added.stop, _CONTEXT),
    )
    return f"Where that story says {was}, this text says {now}."
