from hypothesis import given
from hypothesis import strategies as st

from ml.claims.copies import KEPT_MARKS, SOUGHT_MARKS, Wording, is_changed, likeness, marks
from tests.examples import SOBER

STORY = Wording(**SOBER)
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
        copy = Wording("Must read", f"You heard it here first. {text} Tell your friends.")
        assert set(marks(copy.body, SOUGHT_MARKS)) & set(marks(STORY.body, KEPT_MARKS))
        assert likeness(copy, STORY) and is_changed(copy, STORY)
    assert not is_changed(Wording("", f"{STORY.title}\n\n{STORY.text}"), STORY)


def test_a_report_that_quotes_it_is_none():
    for text in (
        f"{OTHER} {STORY.text[:250]} {OTHER}",
        f"A blog wrote this on Tuesday: “{STORY.text}” We asked the town hall for comment.",
        f"{STORY.text} None of this is true: the story is a hoax.",
    ):
        assert not likeness(Wording("What a blog said", text), STORY)


def test_a_shared_footer_makes_no_copy():
    brief = Wording(STORY.title, f"{STORY.text[:320]}. {FOOTER}")
    assert not likeness(Wording("Oaks planted on ridge", OTHER + FOOTER), brief)


@given(st.text(max_size=400), st.text(max_size=400))
def test_any_two_texts_can_be_compared(one, other):
    assert 0 <= likeness(Wording("", one + other), Wording(other, one)) <= 1
    assert all(0 <= mark < 2**63 for mark in marks(one, KEPT_MARKS))


def test_what_copying_leaves_behind_changes_nothing():
    copy = Wording(STORY.title, STORY.text.replace(" ", "&nbsp;").replace("e", "e\u200b"))
    assert likeness(copy, STORY) == 1 and not is_changed(copy, STORY)
