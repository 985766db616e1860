import pytest
from hypothesis import given
from hypothesis import strategies as st

from ml.accounts.shares import LinkedStory, only_shares, passes_on
from ml.corpora.folder import Corpus
from ml.schema.inputs import EngagementInput
from tests.examples import post, write_corpus

HOAX, CHECK = "https://hoax.test/a", "https://www.snopes.com/fact-check/a/"
STORY = LinkedStory.of(HOAX, "Moon sold", "2024-05-01")


def is_kept(story=STORY, minute=0, **row):
    return bool(only_shares(story, [EngagementInput(**post("1", minute, **row))]))


@pytest.mark.parametrize(
    ("links", "expected"),
    [
        ([HOAX, "https://other.test/b"], True),
        ([HOAX, "https://other.test/b", "https://other.test/c"], False),
        ([HOAX, f"{HOAX}?utm_source=x", "http://www.hoax.test/a/"], True),
        ([HOAX, "https://x.com/me/status/1/photo/1", "https://my-shop.test/"], True),
        ([f"https://t.co/{n}" for n in range(6)], False),
        ([HOAX, CHECK], False),
        ([HOAX, "https://www.reuters.com/fact-check/moon"], False),
        ([HOAX, "https://www.reuters.com/world/moon"], True),
        ([HOAX, "no link", ""], True),
    ],
)
def test_lists_and_fact_checks_are_known_from_the_links_or_the_text(links, expected):
    assert passes_on("Look", links) == expected
    assert is_kept(links=links) == expected
    assert is_kept(text=f"Look: {', '.join(links)}.") == expected


def test_a_fact_check_by_itself_is_shared_as_any_page_is():
    assert is_kept(LinkedStory(CHECK), text=CHECK)
    assert not is_kept(text=CHECK)


@pytest.mark.parametrize(
    ("story", "days_before", "expected"),
    [
        (STORY, 364, True),
        (STORY, 366, False),
        (LinkedStory.of("https://a.test/2024/05/02/moon", "", None), 366, False),
        (LinkedStory.of(HOAX, "", None), 3000, True),
        (LinkedStory.of(HOAX, "", "last spring"), 3000, True),
    ],
)
def test_a_post_over_a_year_older_than_its_article_is_left_out(story, days_before, expected):
    assert is_kept(story, -days_before * 24 * 60) == expected


def test_a_post_that_has_words_but_no_link_may_be_only_weeks_older_than_its_article():
    spring, last_week = -90 * 24 * 60, -7 * 24 * 60
    assert not is_kept(minute=spring, text="What a moon tonight")
    assert not is_kept(minute=spring, kind="reply", text="What a moon tonight")
    assert is_kept(minute=last_week, text="They have sold the moon")
    assert is_kept(minute=spring, text="They have sold the moon", links=[HOAX])
    assert is_kept(minute=spring)


@given(st.permutations(range(6)))
def test_reposts_and_likes_go_with_a_dispute_in_any_order(order):
    rows = [
        post("debunker", 0, id="d", text="This is a hoax."),
        post("friend", 1, "repost", parent_id="d"),
        post("fan", 2, "like", parent_id="d"),
        post("replier", 3, "reply", parent_id="d", text="Yes, it's fake."),
        post("spreader", 4, id="s", text="They called this fake news"),
        post("follower", 5, "repost", parent_id="s"),
    ]
    left = only_shares(STORY, [EngagementInput(**rows[n]) for n in order])
    assert {row.account_id for row in left} == {"replier", "spreader", "follower"}


def test_a_corpus_knows_a_list_by_its_one_id_under_several_articles(tmp_path):
    articles = [{"id": n, "url": f"https://hoax.test/{n}"} for n in range(3)]
    rows = [post("lister", 0, id="l", article_id=n) for n in range(3)]
    rows += [post("pair", 0, id="p", article_id=n) for n in range(2)]
    stories = Corpus(write_corpus(tmp_path, articles, rows)).stories()
    assert [[e.account for e in story.engagements] for story in stories] == [["x:pair"], ["x:pair"], []]


def test_a_small_desks_fact_check_beside_a_story_is_a_correction_too():
    assert not passes_on("", ["https://hoax.test/moon-lamp", "https://desk.test/fact-check/moon"])
