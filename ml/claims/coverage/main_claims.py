"""The few sentences of a text that are looked up in the news."""

import re

from ml.claims.passages import PASSAGE_CHARS, one_line, sentences_of
from ml.inputs.messages import without_covering_lines

MOST_CLAIMS, _OF_AN_ARTICLE = 3, 2
_OPENING_CHARS = 1_500
_WEB_ADDRESS = re.compile(r"\w\.[^\W\d]{2}")


def main_claims(title: str, text: str, is_message: bool) -> tuple[list[str], bool]:
    """An article's headline and opening, or a message's first sentences; and whether that is all it says."""
    opening = text[: _OPENING_CHARS if is_message else PASSAGE_CHARS]
    if is_message:
        opening = without_covering_lines(opening)
    sentences = list(dict.fromkeys(filter(None, [one_line(title[:_OPENING_CHARS]), *sentences_of(opening)])))
    is_whole = is_message and len(sentences) <= MOST_CLAIMS and len(text) <= _OPENING_CHARS
    # Scams put their address beside true news, and no report vouches for that.
    is_whole = is_whole and not _WEB_ADDRESS.search(text)
    return sentences[: MOST_CLAIMS if is_message else _OF_AN_ARTICLE], is_whole
