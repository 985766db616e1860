"""The one spelling of a text that models see, in training and in serving.

It removes what tells corpora and typesetters apart, and nothing that tells writers apart.
"""

import re
import unicodedata

_LINK = re.compile(r"(?:https?://|www\.|pic\.twitter\.com/)\S+")
_INVISIBLE = re.compile("[\u0300-\u036f\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2064\ufe0f\ufeff]")
# Some corpora lost their commas, apostrophes or quotation marks, so nobody keeps them.
_APOSTROPHE = re.compile("['`‘’‚‛ʼ′]")
_SEPARATOR = re.compile('[,"“”„‟«»‹›*_|•\ufffd\ud800-\udfff\x00-\x08]')
_DASH = re.compile("[‒–—―]|--+")
_HYPHEN = re.compile("[‐‑−]")
_THOUSANDS = re.compile(r",(?<=\d,)(?=\d{3})")


def normalise(text: str) -> str:
    """One line without links, accents, commas, apostrophes or quotation marks. Case is kept."""
    text = _INVISIBLE.sub("", unicodedata.normalize("NFKD", text))
    text = _APOSTROPHE.sub("", _THOUSANDS.sub("", _HYPHEN.sub("-", text)))
    text = _DASH.sub(" - ", _SEPARATOR.sub(" ", text))
    return " ".join(_LINK.sub(" ", text).split())
