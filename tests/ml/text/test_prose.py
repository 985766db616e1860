from hypothesis import given, settings
from hypothesis import strategies as st

from ml.text.prose import read_prose, split_sentences


def plain(title, text):
    return [line.plain for line in read_prose(title, text)]


def test_abbreviations_and_wrapped_lines_end_no_sentence():
    text = 'Dr. Lee met U.S. Sen. Moss on\nthe steps. "Why now?" Nobody knew.It rained\n\nthen it stopped.'
    assert split_sentences(text) == [
        "Dr. Lee met U.S. Sen. Moss on\nthe steps.",
        '"Why now?"',
        "Nobody knew.",
        "It rained",
        "then it stopped.",
    ]


def test_furniture_datelines_and_a_repeated_headline_are_dropped():
    text = (
        "Dam reopens\n\nBy Ana Ruiz, Staff Writer\n\nLIMA (Reuters) - The dam reopened. We use cookies.\n"
        "Advertisement\nShe baked cookies. Click here to subscribe."
    )
    assert plain("Dam reopens", text) == ["Dam reopens", "The dam reopened.", "She baked cookies."]


@settings(derandomize=True, deadline=None, max_examples=100)
@given(st.text(max_size=20), st.text('Aab .!?"\n\r’—(é'))
def test_every_line_stands_in_the_article(title, text):
    assert all(line.original in title or line.original in text for line in read_prose(title, text))
