"""A text as lower-case words, for the quick tests of what it is."""

import re

_PUNCTUATION, _TYPOGRAPHY = b".,;:!?\"()[]'/*|-", re.compile("[“”‘’—–…]")
_SPACES = bytes.maketrans(_PUNCTUATION, b" " * len(_PUNCTUATION))


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


# Words such as "a", "in", "is" and "was" are left out: other languages have them too.
FUNCTION_WORDS = word_set(
    """the of and to that for with this it be are have has from not but they you his her she their which
    will would been were said says who what when there its our your about after more than into out up at
    by can could should how why because we or if being them these those just some only other"""
)


def plain_words(text: str) -> list[str]:
    lowered = text.lower() if text.isascii() else _TYPOGRAPHY.sub(" ", text.lower())
    return lowered.encode(errors="replace").translate(_SPACES).decode().split()  # bytes translate fastest
