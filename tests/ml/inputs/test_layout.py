"""Recognised lines as text. Each line is (left, top, text), 20 high and 10 wide for each character."""

from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ml.inputs.decoding.image_text import words_of
from ml.inputs.decoding.layout import Line, paragraphs, rows

BODY = [(10, 200, "The council will close every library"), (10, 222, "in the county by spring")]
SAID = "The council will close every library in the county by spring"
HEAD = [(10, 0, "9:41"), (300, 0, "LTE 87%"), (10, 140, "Ana Ruiz"), (10, 162, "@ana_example")]


def lines(*placed, confidence=0.99):
    return [Line(text, confidence, x, y, x + 10 * len(text), y + 20) for x, y, text in placed]


def text(*placed):
    return words_of(lines(*placed)).text


def test_columns_stay_apart_under_their_heading():
    left = [(0, 30, "Farmers will get no"), (0, 52, "more water, the minis-"), (0, 74, "try said on Monday.")]
    right = [(222, 30, "Ticket prices double"), (222, 52, "from the first of May.")]
    assert text((0, 8, "What the new budget means for the whole valley"), *right, *left).split("\n") == [
        "What the new budget means for the whole valley",
        "Farmers will get no more water, the ministry said on Monday.",
        "Ticket prices double from the first of May.",
    ]


@pytest.mark.parametrize(
    "around",
    [
        [(10, 260, "8:15 p. m. · 3 mar. 2026 · 48 mil Visualizaciones"), (150, 50, "Publicar")],
        [(10, 244, "Show more"), (10, 290, "1.2K Reposts 87 Quotes 9,310 Likes"), (290, 140, "Folgen")],
        [(10, 330, "Gefällt mir"), (150, 330, "Kommentieren"), (300, 330, "Teilen"), (300, 244, "10:42 PM")],
    ],
)
def test_the_app_around_a_message_is_left_out(around):
    assert text(*HEAD, *BODY, *around) == SAID


@pytest.mark.parametrize("own", ["Not true", "FAKE", "Debunked.", "No"])
def test_a_posts_own_short_paragraph_stays(own):
    assert text(*HEAD, *BODY, (10, 266, own)) == f"{SAID}\n{own}"


@pytest.mark.parametrize("last", ["2026", "today", "at 10:30", "10:30", "@mayor_example", "40,000 more"])
def test_the_end_of_a_wrapped_sentence_stays(last):
    assert text(*HEAD, BODY[0], (10, 222, last)).endswith(f"library {last}")


def test_a_sentence_that_mentions_someone_stays():
    for said in ("Ask @mayor_example why the library shut", "@mayor_example is a crook"):
        assert text(*HEAD, (10, 200, said)) == said


def test_a_post_without_a_handle_loses_its_author_and_its_likes():
    head = [(60, 140, "Ana Ruiz"), (60, 162, "3 h · Public")]
    cut = (10, 222, "in the county by spring... See more")
    assert text(*head, BODY[0], cut, (10, 266, "Sam Lee and 41 others")) == f"{SAID}..."


def test_a_chat_loses_its_title_its_sender_and_its_label():
    top = [(10, 0, "21:14"), (60, 24, "Nachbarn Nordweg"), (60, 46, "Ana, Jo, Sam, Du")]
    assert text(*top, (10, 156, "Onkel Jo"), (10, 178, "Häufig weitergeleitet"), *BODY) == SAID


def test_a_meme_keeps_every_word():
    assert text((100, 0, "Share this"), (130, 400, "2030")) == "Share this\n2030"


def test_a_message_that_is_illegible_gives_no_scraps():
    blank = [Line(", .", 0.95, 10, 200 + 22 * row, 380, 220 + 22 * row) for row in range(3)]
    assert words_of([*lines(*HEAD, (10, 270, "COVID")), *blank]) == ("", True)
    assert words_of([*lines(*HEAD, *BODY), blank[0]._replace(top=300, bottom=320)]) == (SAID, True)


@settings(max_examples=100, derandomize=True, deadline=None)
@given(
    st.lists(st.tuples(st.integers(0, 300), st.integers(0, 150), st.text("ab@1:", min_size=1, max_size=9)))
)
def test_ordering_loses_no_word(placed):
    ordered = [word for one in paragraphs(rows(lines(*placed))) for line in one for word in line.text.split()]
    assert Counter(ordered) == Counter(word for *_, word in placed)
    assert set(text(*placed)) <= set("ab@1: \n")
