import pytest

from ml.inputs.language import detect_language, language_name
from ml.inputs.sentences import split_sentences


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("THE MAYOR HAS BANNED ALL BICYCLES FROM MONDAY", "en"),
        (
            "Governo vai cortar a aposentadoria de quem não votar https://example.org/the-news-of-the-day",
            "pt",
        ),
        ("Die Regierung will ab Montag das Bargeld abschaffen", "de"),
        ("सरकार सबको मुफ्त लैपटॉप दे रही है", "hi"),
        ("政府下周将关闭所有学校和银行", "zh"),
        ("政府は来週、全国の学校を閉鎖すると発表した", "ja"),
        ("Власти закроют все школы\nс понедельника \ud83d", "ru"),
        ("", None),
        ("ok 👍", None),
        ("https://example.org/a-long-address-in-english #breakingnews 12345", None),
    ],
)
def test_detects_short_messages(text, code):
    assert detect_language(text) == code


def test_names_languages():
    assert [language_name(code) for code in ("pt", "arz", "xx")] == ["Portuguese", "Egyptian Arabic", "xx"]


@pytest.mark.parametrize(
    "sentences",
    [
        ["U.S. Sen. Ames paid $3.50 on Jan. 4.", "Was it enough?", "No!"],
        ["यह झूठ है।", "वह सच है।"],
        ["这是假的。", "那是真的！"],
        ["هل هذا صحيح؟", "نعم."],
    ],
)
def test_splits_any_script(sentences):
    assert split_sentences(" ".join(sentences)) == sentences


def test_a_line_ends_a_sentence_unless_it_was_only_wrapped():
    assert split_sentences("A heading\nThe ferry will\nnot sail.\n\n") == [
        "A heading",
        "The ferry will\nnot sail.",
    ]
