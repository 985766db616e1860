import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ml.text.prose import read_prose
from tests.ml.text.articles import REPORT


def plain(title, text):
    return [" ".join(line.tokens) for line in read_prose(title, text)]


def test_abbreviations_and_wrapped_lines_end_no_sentence():
    text = 'Dr. Lee met U.S. Sen. Moss on\nthe steps. "Why now?" Nobody knew.It rained\n\nthen it stopped.'
    assert [line.original for line in read_prose("", text)] == [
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
    assert plain("Dam reopens", text) == ["dam reopens", "the dam reopened .", "she baked cookies ."]
    assert plain("DAM REOPENS", text.upper()) == plain("Dam reopens", text)


@settings(derandomize=True, deadline=None, max_examples=100)
@given(st.text(max_size=20), st.text('Aab .!?"\n\r’—(é&;#9\u200b'))
def test_every_line_stands_in_the_article(title, text):
    assert all(line.original in title or line.original in text for line in read_prose(title, text))


def test_parties_leaders_and_outlets_are_masked_and_numbers_read_alike():
    assert plain("", "Joe Biden's Democrats told Fox News in 2024") == ["smith party told outlet in 0"]
    assert plain("", "DONALD J. TRUMP Republicans told Sputnik in 98") == ["smith party told outlet in 0"]
    assert plain("", "Joe trumpets democracy in New York") == ["joe trumpets democracy in new york"]


@pytest.mark.parametrize(
    "comments",
    [
        "Comments\n\nAll lies.",
        "READER COMMENTS (41):\r\nall lies",
        "--- 12 thoughts on “Bridge” ---\nAll lies.",
        "Leave a Reply\nAll lies.",
        "Up next\nAll lies.",
    ],
)
def test_reading_stops_at_readers_comments(comments):
    assert plain("", f"{REPORT[1]}\n\n{comments}") == plain("", REPORT[1])


@pytest.mark.parametrize("above", ["12 Comments", f"{REPORT[1]}\n\nComments from the mayor followed."])
def test_a_count_above_the_story_or_a_sentence_about_comments_stops_nothing(above):
    assert plain("", f"Bridge\n{above}\n\nThe work is done.")[-1] == "the work is done ."
