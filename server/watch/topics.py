"""Whether a story is about a topic: its headline, link or opening has all of the topic's words."""

import re
import unicodedata
from collections.abc import Iterable

import Stemmer
from sqlalchemy import ColumnElement, and_, false, or_

from server.database.tables.watch import WatchStory

_OPENING_CHARS = 2_000
_SILENT = re.compile(r"[\u0300-\u036f]|['’]s\b|(?<=\b\w)\.(?=\w\b)")  # accents, possessives, the dots of U.S.
_WORD = re.compile(r"(?:[^\W_]|[\u0900-\u0963\u0966-\u0e7f])+")  # Indic and Thai vowel signs are not \w
_UNSPACED_SCRIPT = re.compile(r"[\u0e00-\u0eff\u3040-\u9fff]")


def words_in(text: str) -> list[str]:
    return _WORD.findall(_SILENT.sub("", unicodedata.normalize("NFKD", text)))


def is_acronym(word: str) -> bool:
    return 1 < len(word) <= 5 and word.isalpha() and word.isupper()


def _stems(words: Iterable[str]) -> list[str]:
    return list(Stemmer.Stemmer("english", 0).stemWords([word.casefold() for word in words]))


def searchable(title: str, url: str | None, text: str) -> str:
    """A story's words, their stems, and its acronyms marked with ^, as SQL's LIKE may ignore case."""
    words = dict.fromkeys(words_in(f"{title} {url} {text[:_OPENING_CHARS]}"))
    forms = [*map(str.casefold, words), *_stems(words), *(f"^{w.lower()}" for w in words if is_acronym(w))]
    return f" {' '.join(dict.fromkeys(forms))} "


def is_about(topic: str, as_typed: bool = False) -> ColumnElement[bool]:
    """A word matches in any form, and "WHO" only in capitals. `as_typed`, the last may be unfinished."""
    words, has = words_in(topic), WatchStory.words.contains
    matches: list[ColumnElement[bool]] = []
    for place, (word, stem) in enumerate(zip(words, _stems(words), strict=True), 1):
        if _UNSPACED_SCRIPT.search(word):
            matches.append(has(word.casefold()))
        elif is_acronym(word) and len(word) <= 3:  # longer ones, such as Covid, are written both ways
            matches.append(has(f" ^{word.lower()} "))
        elif as_typed and place == len(words):
            matches.append(or_(has(f" {stem} "), has(f" {word.casefold()}")))
        else:
            matches.append(has(f" {stem} "))
    return and_(*matches) if matches else false()
