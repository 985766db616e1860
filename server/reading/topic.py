"""Whether two texts speak of the same thing, going by the words that they share."""

import re

_WORD = re.compile(r"[^\W\d_]{3,}")
_STEM = 5  # letters, so that "approves" meets "approval"
_FEWEST_WORDS, _UNRELATED, _COMPARED_CHARS = 4, 0.12, 8_000
_COMMON = frozenset(
    """the and for that with this are was were has had have from not but they you your his her she him their
    will would been says said who what when where why how there its our about after before more than into out
    over can could should all new now just here these those off get gets one two very""".split()  # noqa: SIM905
)


def key_words(text: str) -> set[str]:
    return set(map(_stem, set(_WORD.findall(text.lower())) - _COMMON))


def share_found(words: set[str], text: str) -> float:
    """The share of some key words that a text holds."""
    lowered = text.lower()
    return sum(_holds(lowered, word) for word in words) / len(words) if words else 0.0


def _holds(lowered: str, key_word: str) -> bool:
    """Searching for a few words is much quicker than listing all of the text's own."""
    at = lowered.find(key_word)
    while at >= 0:
        word = _WORD.match(lowered, at)
        if word and not lowered[at - 1 : at].isalpha() and _stem(word[0]) == key_word:
            return True
        at = lowered.find(key_word, at + 1)
    return False


def _stem(word: str) -> str:
    return word.removesuffix("s")[:_STEM]


def is_unrelated(words: set[str], text: str) -> bool:
    """A story repeats some of its headline's words. A headline of very few gives nothing to go on."""
    return len(words) >= _FEWEST_WORDS and share_found(words, text[:_COMPARED_CHARS]) < _UNRELATED
