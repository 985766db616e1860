"""Recognising an English article that announces a fact-check and gives a verdict."""

import re

from ml.claims.words import plain

_READ_CHARS = 4_000
_CHECKING_HEADLINE = re.compile(
    r"^\W*(?:no,|false:|fake:|debunk)|fact[- ]?check(?:ed|ing)?\s*[:|–—-]|[:|–—-]\s*fact[- ]?check\W*$"
    r"|\bdebunk(?:ed|ing)\b|\bno evidence\b|\bfalse(?:ly)? claim",
    re.IGNORECASE,
)
_VERDICT = re.compile(
    r"\b(?:(?:is|are|was|were|its|thats) (?:\w+ )?(?:false|fake|untrue|a hoax|not true|fabricated|misleading)"
    r"|no (?:\w+ )?(?:evidence|proof|truth)|our (?:ruling|rating|verdict)|we rate|debunk\w*|fact ?check\w*"
    r"|false(?:ly)? claim\w*|baseless\w*|isnt true)\b"
)


def is_debunk(title: str, text: str) -> bool:
    """Such a text quotes false news, and so reads like it."""
    headline = title or text[:200].partition("\n")[0]
    return bool(_CHECKING_HEADLINE.search(headline)) and gives_a_verdict(text.removeprefix(headline))


def gives_a_verdict(text: str) -> bool:
    return bool(_VERDICT.search(plain(text[:_READ_CHARS])))
