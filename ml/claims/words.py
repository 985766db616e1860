"""Turning text in any script into the words and terms that search compares."""

import re
import threading
import unicodedata
from functools import lru_cache
from zlib import crc32

import Stemmer

# Accents, Hebrew and Arabic vowel marks, apostrophes, a number's commas and the stops in "U.S."
_UNSPOKEN = re.compile(
    r"[\u0300-\u036f\u0591-\u05c7\u0640\u064b-\u065f]|['’](?:[sS]\b)?|,(?<=\d,)(?=\d)"
    r"|\.(?<=\b[A-Za-z]\.)(?=[A-Za-z]\b)"
)
# The vowel signs of South and Southeast Asian scripts are not \w, though they stand inside words.
_WORD = re.compile(
    r"[^\W_]+(?:[\u0900-\u0963\u0966-\u0dff\u0e31-\u0eff\u102b-\u103e\u17b6-\u17d3\u3099\u309a]+[^\W_]*)*"
)
_CHINESE_OR_JAPANESE = re.compile(r"[\u3040-\u30ff\u3400-\u9fff]")
# Unicode lays out India's scripts alike, from Devanagari to Malayalam, so a name can be found across them.
# They differ in marking joined consonants, borrowed sounds, nasals, long vowels and sibilants.
_INDIC_SPELLING = str.maketrans("ँीूईऊणषशळ", "ंिुइउनससल", "़्")
_AS_DEVANAGARI = {
    letter: _INDIC_SPELLING.get(0x900 + letter % 0x80, 0x900 + letter % 0x80)
    for letter in range(0x900, 0xD80)
} | str.maketrans("ੰ", "ं", "ੱ")
_FIRST_LETTER_BEYOND_LATIN = "\u0370"
_STEM_LETTERS = 6  # cutting a word short stands in for a stemmer in other languages
_STOP_WORDS = """
    a about after all also am an and any are as at be because been before being but by can could did do
    does doing dont for from had has have having he her here him his how i if im in into is it its just me
    more my no not now of off on once only or other our out over she should so some such than that the their
    them then there these they this those through to too up very was we were what when where which while who
    whom why will with would you your
"""
_IGNORED = frozenset(_STOP_WORDS.split())
_stemmer = Stemmer.Stemmer("english", 0)
_stemmer_lock = threading.Lock()


def spelled(text: str) -> list[str]:
    """Every word in its own case, without accents or apostrophes."""
    return _WORD.findall(_UNSPOKEN.sub("", unicodedata.normalize("NFKD", text)))


def plain(text: str) -> str:
    """The same however the words are punctuated or capitalised."""
    return " ".join(spelled(text.casefold()))


def terms(text: str) -> list[int]:
    """The telling words as numbers, so that an index needs no vocabulary."""
    return [term for word in spelled(text) for term in terms_of_word(word)]


@lru_cache(maxsize=30_000)
def terms_of_word(word: str) -> tuple[int, ...]:
    """A Latin word's stem. Other scripts may have prefixes or no spaces, so they give runs of letters."""
    if (word := word.casefold()) in _IGNORED:
        return ()
    if word.isdecimal():
        pieces = ["".join(str(unicodedata.decimal(digit)) for digit in word)]
    elif max(word) < _FIRST_LETTER_BEYOND_LATIN:
        with _stemmer_lock:
            pieces = [_stemmer.stemWord(word)[:_STEM_LETTERS]]
    else:
        pieces = letter_runs(word, 2 if _CHINESE_OR_JAPANESE.search(word) else 3)
    return tuple(crc32(piece.encode()) for piece in pieces)


def letter_runs(text: str, size: int) -> list[str]:
    text = text.translate(_AS_DEVANAGARI)
    return [text[start : start + size] for start in range(max(len(text) - size + 1, 1))]
