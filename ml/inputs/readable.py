"""Reading a text once: cleaning it, detecting its language, and saying if its wording can be judged."""

from typing import NamedTuple

from ml.inputs.language import ENGLISH, detect_language, language_name
from ml.inputs.normalise import clean_text
from ml.inputs.notices import as_notice
from ml.inputs.plain_words import FUNCTION_WORDS, plain_words
from ml.inputs.sentences import split_sentences
from ml.schema.reasons import (
    MIN_WORDS,
    NO_TEXT,
    NOT_PROSE,
    OTHER_LANGUAGE,
    TOO_SHORT,
    Reason,
)

_SAMPLE_CHARS = 1_200
_LONGEST_NOTICE = 4_000
_LEAST_FUNCTION_WORDS = 0.04  # as a share of English prose


class CleanedText(NamedTuple):
    title: str
    text: str
    unreadable: Reason | None  # why its wording cannot be judged
    language: str | None


def read_text(title: str | None, text: str | None) -> CleanedText:
    """Cleans a title and a text, and detects their language. Nothing downstream does either again."""
    title, text = clean_text(title or "").strip(), clean_text(text or "").strip()
    language = detect_language(text if len(text) > len(title) * 4 else f"{title} {text}")
    return CleanedText(title, text, _why_not_judged(title, text, language), language)


def why_unreadable(title: str | None, text: str | None) -> Reason | None:
    return read_text(title, text).unreadable


def _why_not_judged(title: str, text: str, language: str | None) -> Reason | None:
    if not (title or text):
        return NO_TEXT
    short = len(text) <= _LONGEST_NOTICE
    words = plain_words(text if short else _sample(text))
    if short and (reason := as_notice(text, words)):
        return reason
    if language not in (None, ENGLISH):
        name = language_name(language)
        return OTHER_LANGUAGE.saying(f"The text is in {name}, and Factlight judges wording only in English.")
    if len(words) < MIN_WORDS:
        return TOO_SHORT
    if sum(map(FUNCTION_WORDS.__contains__, words)) < _LEAST_FUNCTION_WORDS * len(words):
        # Sentences without English function words are in a language that the detector does not know.
        return OTHER_LANGUAGE if language is None and _has_sentences(text, words) else NOT_PROSE
    return None


def _has_sentences(text: str, words: list[str]) -> bool:
    return (
        sum(map(str.isalpha, words)) > 0.8 * len(words) and len(split_sentences(text[:_LONGEST_NOTICE])) > 1
    )


def _sample(text: str) -> str:
    """The opening and the middle, since a page may open with a notice in another language."""
    middle = len(text) // 2
    return f"{text[:_SAMPLE_CHARS]} {text[middle : middle + _SAMPLE_CHARS]}"
