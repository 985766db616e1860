import pytest

from ml.accounts.coordination import Coordination
from ml.accounts.credibility import Share
from ml.accounts.history import ShareHistory
from ml.accounts.link_records import LinkRecord, link_record

LOW = Share("a", "post", None, "low", site="low.test", score=0.1)
HIGH = Share("b", "post", None, "high", site="high.test", score=0.9)


def record(*shares, site="own.test", stories=(), with_labelled=True):
    return link_record(ShareHistory().add_shares(shares, with_labelled).links, site, stories)


def acting_together(shares):
    return Coordination({a: ShareHistory().add_shares(own, True) for a, own in shares.items()}).groups(shares)


def test_scores_count_and_not_only_grades():
    assert record(LOW).bad > record(LOW._replace(score=0.3)).bad > record(LOW._replace(score=0.5)).bad > 0
    assert record(HIGH).good > record(HIGH._replace(score=0.7)).good > 0


def test_a_story_counts_once_however_often_it_is_shared():
    assert record(LOW, LOW._replace(kind="repost", posted_at=5)) == record(LOW)


@pytest.mark.parametrize(
    "counted",
    [
        record(LOW, site="low.test"),
        record(LOW, stories={"a"}),
        record(LOW._replace(picked=True)),
        record(LOW._replace(score=None)),
        record(LOW._replace(label="real")),
        record(HIGH._replace(label="fake")),
        record(LOW._replace(label="fake"), with_labelled=False),
    ],
)
def test_what_counts_for_nothing(counted):
    assert counted == LinkRecord()


def test_a_label_that_agrees_with_the_rating_takes_nothing_away():
    assert record(LOW._replace(label="fake"), HIGH._replace(label="real")) == record(LOW, HIGH)


def posting(*delays):
    return [Share(str(n), "post", None, posted_at=3600 * n + delay) for n, delay in enumerate(delays)]


def test_accounts_in_step_are_grouped_also_through_one_another():
    shares = {
        "a": posting(0, 0, 0),
        "later": posting(300, 400, 500),
        "c": posting(16, 16, 16),
        "b": posting(8, 8, 8),
        "twice": posting(1, 1, 900),
        "untimed": [share._replace(posted_at=None) for share in posting(0, 0, 0)],
    }
    assert acting_together(shares) == [["a", "c", "b"]]


def test_busy_accounts_that_now_and_then_meet_are_not_grouped():
    assert acting_together({"a": posting(*[0] * 40), "b": posting(1, 1, 1, 1, *[600] * 36)}) == []
