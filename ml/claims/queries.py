"""Which sentences of a message or an article are searched for checked claims."""

from typing import NamedTuple

from ml.claims.passages import one_line, sentences_of
from ml.claims.search import Query
from ml.inputs.language import ENGLISH
from ml.inputs.messages import without_covering_lines

MAX_MESSAGE_CHARS = 70_000  # WhatsApp allows 65,536
_LONGEST_HEADED_MESSAGE = 2_500  # beyond this, a text with a headline is an article even without a link
_LEAD_CHARS = 400


class CheckedText(NamedTuple):
    title: str
    text: str
    language: str | None = None
    is_message: bool = False  # a post, a short forward or a transcript
    has_page: bool = False
    is_picture: bool = False  # its words were read from a picture or a video


def query_of(text: CheckedText) -> Query:
    """All of a message; of an article, its headline and its first sentence."""
    whole = f"{text.title}\n{text.text[:MAX_MESSAGE_CHARS]}"
    # Most checks are in English, so only meaning can find them for a text in another language.
    words_suffice = text.language == ENGLISH
    if text.is_message or not (text.has_page or (text.title and len(whole) > _LONGEST_HEADED_MESSAGE)):
        sentences = sentences_of(without_covering_lines(whole), text.language)
        may_be_news = not text.is_message and (text.title or len(whole) > _LONGEST_HEADED_MESSAGE)
        return Query(sentences, len(sentences), words_suffice and bool(may_be_news))
    headline = one_line(text.title[:_LEAD_CHARS])
    lead = sentences_of(text.text.removeprefix(text.title)[:_LEAD_CHARS], text.language)
    return Query([headline, *lead] if headline else lead, 2, True, not words_suffice)
