import pytest

from ml.schema import reasons
from server.checking.subjects import Subject
from server.reading import Page
from tests.ml.text.articles import RANT

SPANISH = "El gobierno va a quitar la pensi&oacute;n a todos los que no voten el domingo."


def test_a_text_is_cleaned_and_its_language_detected_once_for_every_consumer():
    words = Subject(None, Page(None, "Fish &amp;amp; chips\u200b", SPANISH)).own_words
    assert (words.title, words.language) == ("Fish & chips", "es")
    assert "pensión" in words.text
    assert words.unreadable == reasons.OTHER_LANGUAGE
    assert "Spanish" in words.unreadable.sentence


@pytest.mark.parametrize(
    ("origin", "reason"),
    [(origin, reasons.TRANSCRIBED) for origin in ("picture", "recording", "video_link")]
    + [(origin, None) for origin in ("text", "chat", "pdf")],
)
def test_the_wording_of_speech_and_captions_is_not_judged(origin, reason):
    assert Subject(None, Page(None, *RANT), origin=origin).own_words.unreadable == reason
