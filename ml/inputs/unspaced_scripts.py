"""Scripts that put no spaces between words: Chinese, Japanese, Thai, Lao, Burmese and Khmer."""

import re

UNSPACED = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff]")
_CHARACTERS_A_WORD = 2


def word_count(text: str) -> int:
    """Roughly, in any script."""
    spaced, unspaced = UNSPACED.subn(" ", text)
    return sum(any(map(str.isalnum, word)) for word in spaced.split()) + unspaced // _CHARACTERS_A_WORD
