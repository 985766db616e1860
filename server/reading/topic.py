"""Whether two texts speak of the same thing, going by the words that they share."""

import re

_WORD = re.compile(r"[^\W\d_]{3,}")
_STEM = 5  # letters, so that "approves" meets "approval"
_COMMON = frozenset(
    """the and for that with this are was were has had have from not but they you your his her she him their
    will would been says said who what when where why how there its our about after before more than into out
    over can could should all new now just here these those off get gets one two very""".split()  # noqa: SIM905
)


def key_words(text: str) -> set[str]:
    return {word.removesuffix("s")[:_STEM] for word in set(_WORD.findall(text.lower())) - _COMMON}


def share_found(words: set[str], text: str) -> float:
    return len(words & key_words(text)) / len(words) if words else 0.0
