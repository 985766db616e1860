import orjson
import pytest
from pydantic import TypeAdapter

from ml.schema import reasons

STORED = TypeAdapter(reasons.StoredReason)


def test_a_reworded_reason_is_the_same_reason_and_keeps_its_words_when_stored():
    reason = reasons.OTHER_LANGUAGE.saying("The text is in Welsh.")
    assert reason == reasons.OTHER_LANGUAGE != reasons.TOO_SHORT
    assert STORED.validate_python(orjson.loads(orjson.dumps(reason))).sentence == "The text is in Welsh."


@pytest.mark.parametrize(
    ("sentence", "code"),
    [
        ("The text is not in English, the only language that Factlight reads.", "other_language"),
        ("There is too little text to go on: Factlight needs at least 25 words.", "too_short"),
        ("This is a product or shop page, not an article.", "shop"),
        ("The link leads to a file, such as an image, a video or a feed, not to an article.", "file"),
        ("This link now leads to a different page, so its story may have been taken down. Look", "replaced"),
    ],
)
def test_a_sentence_stored_by_the_last_release_gets_its_code(sentence, code):
    assert STORED.validate_python(sentence).code == code
