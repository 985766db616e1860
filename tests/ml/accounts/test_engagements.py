from hypothesis import given
from hypothesis import strategies as st

from ml.accounts.engagements import Engagement, early_window

engagements = st.lists(
    st.builds(
        Engagement,
        st.sampled_from("abcdef"),
        st.sampled_from(["post", "repost", "like", "reply"]),
        st.none() | st.integers(0, 30).map(float),
    ),
    max_size=25,
)


def accounts(window):
    return "".join(engagement.account for engagement in window)


def test_the_window_ends_at_the_last_post():
    given_rows = [
        Engagement("d", "post", 4),
        Engagement("a", "post", 1),
        Engagement("b", "repost", 2),
        Engagement("x", "like", None),
        Engagement("y", "repost", 5),
        Engagement("z", "post", 6),
    ]
    assert accounts(early_window(given_rows, 2)) == "abd"
    assert early_window(given_rows, 0) == []


def test_the_earliest_replies_fill_the_places_left():
    given_rows = [
        Engagement("a", "post", 1),
        *(Engagement(who, "reply", t) for t, who in enumerate("bcd", 2)),
    ]
    assert accounts(early_window(given_rows, 3)) == "abc"


@given(engagements, st.integers(1, 5), st.randoms())
def test_the_order_of_the_input_never_matters(rows, posts, rng):
    assert early_window(rng.sample(rows, len(rows)), posts) == early_window(rows, posts)


@given(engagements, st.sampled_from(["post", "repost", "like", "reply"]))
def test_nothing_after_a_full_window_changes_it(rows, kind):
    rows = [*rows, Engagement("p", "post", 31), Engagement("q", "post", 32)]
    assert early_window([*rows, Engagement("late", kind, 99)], 2) == early_window(rows, 2)
