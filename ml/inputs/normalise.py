"""The one spelling of a text that models see, in training and in serving.

It removes what tells corpora and typesetters apart, and nothing that tells writers apart.
"""

import html
import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

INVISIBLE = "\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2064\ufe0f\ufeff"

_LINK = re.compile(r"(?:https?://|www\.|pic\.twitter\.com/)\S+", re.IGNORECASE)
# Some corpora lost their commas, apostrophes or quotation marks, so nobody keeps them.
_ENTITY = re.compile(r"&#?\w{1,32};?")
_BEYOND_ASCII = re.compile("[^\0-\x7f][^\0-\x7f]{0,99}")
_UNSEEN = re.compile(f"[{INVISIBLE}]")
_DROPPED = re.compile(f"[\u0300-\u036f{INVISIBLE}‘’‚‛ʼ′]")
_SEPARATOR = re.compile("[“”„‟«»‹›•\ufffd\ud800-\udfff]")
_ASCII_SEPARATORS = b',"*_|' + bytes(range(9))
_SPACED = bytes.maketrans(_ASCII_SEPARATORS, b" " * len(_ASCII_SEPARATORS))
_DASH, _TYPED_DASH = re.compile("[‒–—―]"), re.compile("---*")
_HYPHEN = re.compile("[‐‑−]")
_THOUSANDS = re.compile(r",(?<=\d,)(?=\d{3})")


def unescaped(text: str) -> str:
    # Entity by entity, since `html.unescape` raises on a number of thousands of digits.
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text) if "&" in text else text


def clean_text(text: str) -> str:
    """Without the entities and invisible characters that copying leaves behind."""
    if "&" in text:
        text = unescaped(text.replace("&amp;", "&"))  # feeds often escape twice
    return text if text.isascii() else _UNSEEN.sub("", text)


def normalise(text: str) -> str:
    """One line without links, entities, accents, commas, apostrophes or quotation marks. Case is kept."""
    return " ".join(_respelled(unescaped(text)).split())


def normalise_each(texts: Sequence[str]) -> list[str]:
    """The same for each of many short texts, in one pass."""
    joined = "\n".join(unescaped(text).replace("\n", " ") for text in texts)
    return [" ".join(line.split()) for line in _respelled(joined).split("\n")] if texts else []


def _respelled(text: str) -> str:
    if not text.isascii():
        text = _BEYOND_ASCII.sub(lambda run: _simplified(run[0]), text)
    lowered = text.lower()
    if "://" in text or "www." in lowered or "pic.twitter" in lowered:
        text = _LINK.sub(" ", text)
    text = _TYPED_DASH.sub(" - ", _THOUSANDS.sub("", text))
    return text.encode().translate(_SPACED, b"'`").decode()


@lru_cache(1_000)  # in English they are the same few quotation marks and dashes
def _simplified(beyond_ascii: str) -> str:
    text = _DROPPED.sub("", unicodedata.normalize("NFKD", beyond_ascii))
    return _DASH.sub(" - ", _SEPARATOR.sub(" ", _HYPHEN.sub("-", text)))
