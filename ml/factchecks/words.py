"""Turning claims, headlines and posts into the words that search compares."""

import re
import threading
import unicodedata
from functools import lru_cache
from zlib import crc32

import Stemmer

MAX_QUERY_CHARS = 600

_LINK = re.compile(r"(?:https?://|pic\.twitter\.com/)\S+")
# How an embedded post ends: "— Name (@handle) January 6, 2020".
_BYLINE = re.compile(r"\s*\(@\w+\)\s+[A-Z][a-z]+ \d{1,2}, \d{4}\s*$")
_TAG = re.compile(r"[#@](\w+)")
_TAG_BREAK = re.compile(r"_|(?<=[a-z])(?=[A-Z\d])|(?<=[A-Z])(?=[A-Z][a-z])")
_UNSPOKEN = re.compile(r"[\u0300-\u036f]|['’]s\b|['’]|(?<=\d),(?=\d)|(?<=\b[a-z])\.(?=[a-z]\b)")
# Indic vowel signs are not \w, though they stand inside words. Chinese has no spaces between its words.
_WORD = re.compile(r"[\u4e00-\u9fff]|(?:[^\W_\u4e00-\u9fff]|[\u0900-\u0963\u0966-\u0dff])+")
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
    """A headline or a post as plain words: no links, and #HashTags spelled out."""
    text = _BYLINE.sub("", _LINK.sub(" ", text[:MAX_QUERY_CHARS]))
    return " ".join(_TAG.sub(lambda tag: " " + _TAG_BREAK.sub(" ", tag[1]), text).split())


@lru_cache(maxsize=100_000)
def _term(word: str) -> int:
    with _stemmer_lock:
        return crc32(_stemmer.stemWord(word).encode())


def terms(text: str) -> list[int]:
    """Each telling word's stem as a number, so that the index needs no vocabulary."""
    words = _WORD.findall(_UNSPOKEN.sub("", unicodedata.normalize("NFKD", text).casefold()))
    return [_term(word) for word in words if word not in _IGNORED]
