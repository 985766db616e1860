import pytest
from hypothesis import given
from hypothesis import strategies as st

from ml.claims.copies.differences import compare
from ml.claims.copies.minhash import KEPT_MARKS, SOUGHT_MARKS, marks
from ml.claims.copies.overlap import likeness
from ml.claims.copies.story_text import StoryText
from tests.examples import SOBER

STORY = StoryText(**SOBER)
OTHER = (
    "Volunteers planted four hundred oaks along the northern ridge at the weekend, in steady rain. "
    "The saplings were grown from acorns which schoolchildren gathered two autumns ago. "
)
FOOTER = (
    "The Gazette was founded in 1921 by a family of printers, and has been independent ever since. Its staff "
    "of twelve covers three counties from an office above the old corn exchange. Letters may "
    "be shortened. Back numbers can be read at the county archive on weekdays, by appointment with the "
    "archivist. Photographs that appear in these pages can be ordered as prints from the front desk, where "
    "notices of births and marriages are also taken until noon on the day before publication."
)


def test_a_trimmed_or_retyped_copy_is_one():
    cut = len(STORY.text) * 3 // 10
    for text in (STORY.text[cut:], STORY.text[:-cut], STORY.text.upper().replace(",", " –")):
        copy = StoryText(
            f"{STORY.title} | The Mirror Site", f"You heard it here first. {text} Tell your friends."
        )
        assert set(marks(copy.body, SOUGHT_MARKS)) & set(marks(STORY.body, KEPT_MARKS))
        assert likeness(copy, STORY)
        assert compare(copy, STORY)[:2] == (False, None)
    assert compare(StoryText("", f"{STORY.title}\n\n{STORY.text}"), STORY).is_identical


def test_a_report_that_quotes_it_is_none():
    for text in (
        f"{OTHER} {STORY.text[:250]} {OTHER}",
        f"A blog wrote this on Tuesday: “{STORY.text}” We asked the town hall for comment.",
    ):
        assert not likeness(StoryText("What a blog said", text), STORY)


def test_a_shared_footer_makes_no_copy():
    brief = StoryText(STORY.title, f"{STORY.text[:320]}. {FOOTER}")
    assert not likeness(StoryText("Oaks planted on ridge", OTHER + FOOTER), brief)


@given(st.text(max_size=400), st.text(max_size=400))
def test_any_two_texts_can_be_compared(one, other):
    assert 0 <= likeness(StoryText("", one + other), StoryText(other, one)) <= 1
    assert not compare(StoryText(other, one), StoryText(other, one)).difference
    assert all(0 <= mark < 2**63 for mark in marks(one, KEPT_MARKS))


@pytest.mark.parametrize(
    ("hoax", "shown"),
    [
        (STORY._replace(title="Council steals harbour money"), "another headline"),
        (STORY._replace(text=STORY.text.replace("4.2 million", "42 million")), "budget of 4.2 million"),
        (STORY._replace(text=STORY.text.replace("would continue", "would not continue")), "“not”"),
        (STORY._replace(text=STORY.text.replace(" and a government grant", "")), "and a government grant"),
        (STORY._replace(text=f"{STORY.text} The mayor's brother owns the building firm."), "mayor's brother"),
        (STORY._replace(text=f"Bribes were paid. {STORY.text}"), "Bribes were paid"),
    ],
)
def test_the_original_of_a_doctored_story_is_told_from_it(hoax, shown):
    assert likeness(STORY, hoax) and shown in compare(STORY, hoax).difference


def test_a_caption_between_its_paragraphs_is_no_difference():
    copy = STORY._replace(text=STORY.text.replace("Wednesday. ", "Wednesday.\nAdvertisement\n"))
    assert not compare(copy, STORY).difference


def test_a_true_story_does_not_repeat_the_false_headline_that_was_put_on_it():
    pasted = StoryText("", STORY.text)
    assert compare(pasted, STORY._replace(title="Mayor arrested over migrant bribes")).difference
    assert compare(pasted, STORY).is_identical
