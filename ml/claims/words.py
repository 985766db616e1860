"""Turning claims, headlines and posts into the words that search compares."""

import re
import threading
import unicodedata
from functools import lru_cache
from zlib import crc32

import Stemmer

from ml.inputs.normalise import as_shown

MAX_QUERY_CHARS = 1_200

_LINK = re.compile(r"(?:https?://|pic\.twitter\.com/)\S+")
# How an embedded post ends: "— Name (@handle) January 6, 2020".
_BYLINE = re.compile(r"\s*\(@\w+\)\s+[A-Z][a-z]+ \d{1,2}, (?P<year>[12]\d{3})\s*$")
_TAG = re.compile(r"[#@](\w+)")
_TAG_BREAK = re.compile(r"_|(?<=[a-z])(?=[A-Z\d])|(?<=[A-Z])(?=[A-Z][a-z])")
_UNSPOKEN = re.compile(r"[\u0300-\u036f]|['’](?:[sS]\b)?|,(?<=\d,)(?=\d)|\.(?<=\b[A-Za-z]\.)(?=[A-Za-z]\b)")
# A full stop after an initial or a short title, as in "U.S. Sen. Smith", ends nothing.
_SENTENCE_BREAK = re.compile(
    r"""\n | [ ]?—\s* | (?=\s) (?: (?<=[.!?…]) | (?<=[.!?…]["”’]) )
    (?<!\b[A-Z]\.) (?<!\b(?:Mr|Ms|Dr|St|Jr|Lt|vs)\.) (?<!\bSept\.)
    (?<!\b(?:Mrs|Sen|Rep|Gov|Gen|Maj|Rev|Col|Sgt|Jan|Feb|Aug|Oct|Nov|Dec)\.) \s+""",
    re.VERBOSE,
)
# Indic vowel signs are not \w, though they stand inside words. Chinese has no spaces between its words.
_WORD = re.compile(r"[\u4e00-\u9fff]|(?:[^\W_\u4e00-\u9fff]+|[\u0900-\u0963\u0966-\u0dff])+")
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


def clean_query(text: str) -> str:
    """A headline or a post as plain words: #HashTags spelled out, and a line break in place of a link."""
    text = _LINK.sub("\n", as_shown(text[:MAX_QUERY_CHARS]))
    text = _TAG.sub(lambda tag: " " + _TAG_BREAK.sub(" ", tag[1]), _BYLINE.sub("", text))
    return "\n".join(filter(None, (" ".join(line.split()) for line in text.splitlines())))


def without_byline(text: str) -> str:
    """An embedded post ends with its author, who is no part of its claim."""
    return text.rpartition("—")[0] or text if _BYLINE.search(text) else text


def year_of_byline(text: str) -> int | None:
    byline = _BYLINE.search(text)
    return int(byline["year"]) if byline else None


def sentences(text: str) -> list[str]:
    return [sentence for sentence in _SENTENCE_BREAK.split(text) if sentence.strip()]


def spelled(text: str) -> list[str]:
    """Every word in its own case, without accents or apostrophes."""
    return _WORD.findall(_UNSPOKEN.sub("", unicodedata.normalize("NFKD", text)))


def plain(text: str) -> str:
    """The same however the words are punctuated or capitalised."""
    return " ".join(spelled(text.casefold()))


@lru_cache(maxsize=30_000)
def term_of(word: str) -> int | None:
    """A telling word's stem as a number, so that the index needs no vocabulary."""
    if (word := word.casefold()) in _IGNORED:
        return None
    with _stemmer_lock:
        return crc32(_stemmer.stemWord(word).encode())


def terms(text: str) -> list[int]:
    return [term for term in map(term_of, spelled(text)) if term is not None]
