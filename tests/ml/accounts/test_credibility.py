import pytest
from hypothesis import given
from hypothesis import strategies as st

from ml.accounts.credibility import Share, Tally, assess, badge, tally, why

STANDINGS = [("fake", None), ("real", "low"), ("satire", None), (None, "low"), (None, "high"), (None, None)]
shares = st.lists(
    st.builds(
        lambda story, kind: Share(str(story), kind, *STANDINGS[story % len(STANDINGS)]),
        st.integers(0, 20),
        st.sampled_from(["post", "repost", "like", "reply"]),
    ),
    max_size=40,
)


def test_points_follow_the_paper():
    every_kind = [
        Share(s, k, s) for s in ("real", "fake") for k in ("post", "post", "repost", "like", "reply")
    ]
    result = assess("x:1", tally(every_kind))
    assert (result.real_points, result.fake_points) == (0.5, 0.4)
    assert result.summary == "Shared 1 false story of 2 checked."


def test_replies_earn_points_but_no_badge():
    record = tally(Share(str(n), "reply", "fake") for n in range(30))
    assert (record.fake_tenths, badge(record)) == (30, "unknown")


@pytest.mark.parametrize(
    ("record", "expected"),
    [
        (Tally(fake_stories=2), "unknown"),
        (Tally(fake_stories=9), "not_credible"),
        (Tally(real_stories=5, fake_stories=5), "unknown"),
        (Tally(real_stories=6), "credible"),
        (Tally(real_stories=30), "strongly_credible"),
        (Tally(rated_links=31, low_rated_links=14), "not_credible"),
        (Tally(rated_links=4, low_rated_links=4), "unknown"),
        (Tally(rated_links=200), "credible"),
        (Tally(real_stories=30, rated_links=40, low_rated_links=40), "unknown"),
    ],
)
def test_badges(record, expected):
    assert badge(record) == expected


@given(shares, st.integers(0, 20))
def test_subtracting_a_story_is_counting_without_it(given_shares, story):
    own = [share for share in given_shares if share.story == str(story)]
    others = [share for share in given_shares if share not in own]
    assert tally(given_shares).without(tally(own)) == tally(others)


@given(shares)
def test_order_and_repeats_change_nothing(given_shares):
    assert tally(given_shares[::-1] + given_shares) == tally(given_shares)


@given(st.integers(0, 60), st.integers(0, 60))
def test_a_real_story_never_earns_an_accusation(real, fake):
    if badge(Tally(real + 1, fake)) == "not_credible":
        assert badge(Tally(real, fake)) == "not_credible"


def test_a_story_labelled_both_ways_counts_for_neither():
    assert tally([Share("one", "post", "fake"), Share("one", "post", "real")])[:2] == (0, 0)


def test_picked_shares_earn_no_bad_badge_but_a_fair_sample_beside_them_does():
    picked = [Share(f"p{n}", "post", None, "low", picked=True) for n in range(6)]
    fair = [Share(f"f{n}", "post", None, "low") for n in range(6)]
    result = assess("x:1", tally(picked))
    assert (result.badge, result.evidence.low_rated_links) == ("unknown", 6)
    assert why(tally(picked)) in result.summary
    assert badge(tally(picked + fair)) == "not_credible"
    assert badge(tally(picked + [share._replace(picked=False) for share in picked])) == "not_credible"


@given(st.builds(Tally, *[st.integers(0, 30)] * 2), st.integers(0, 30), st.integers(0, 30))
def test_every_badge_has_a_reason_of_its_own(record, good, low):
    record = record._replace(rated_links=good + low, low_rated_links=low)
    assert ("more than" in why(record)) == (badge(record) == "not_credible")
