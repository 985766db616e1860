import pytest

from ml.support.errors import InputError
from server.collectors.links import Links
from server.collectors.spellings import story_link
from server.collectors.tweet_ids import split_ids


@pytest.mark.parametrize(
    "given, asked",
    [
        ("www.news.example/a?utm_source=me&z=1&id=7#top", "https://www.news.example/a?z=1&id=7"),
        ("http://name:password@news.example/a/", "http://news.example/a/"),
        (
            "https://l.facebook.com/l.php?u=https://news.example/a%3Fsmid%3Dreader7&h=me",
            "https://news.example/a",
        ),
        ("https://news.example/#/story/7", "https://news.example/#/story/7"),
    ],
)
def test_a_platform_is_told_only_the_storys_link(given, asked):
    assert story_link(given) == (asked, None)


def test_a_share_buttons_name_is_one_more_spelling():
    assert story_link("https://news.example/a?smid=tw-share").spellings() == [
        "https://news.example/a",
        "https://news.example/a?smid=tw-share",
        "https://news.example/a/",
        "https://www.news.example/a",
        "https://www.news.example/a/",
        "http://news.example/a",
    ]


def test_a_home_page_is_no_story():
    with pytest.raises(InputError, match="home page"):
        story_link("https://news.example/?utm_source=me")


def test_what_is_not_a_web_link_is_dropped():
    given = ["javascript:alert(1)", "at://did:plc:a", "https://a.example/\0", "https://a.example/1"]
    assert Links(False).follow(given) == ["https://a.example/1"]


@pytest.mark.parametrize(
    "cell, expected",
    [
        ("937349434668498944\t99\t937349434668498944", (["99", "937349434668498944"], 0)),
        ("1.23457E+18", ([], 1)),
        ("9,37349e+17 937349434668498944", (["937349434668498944"], 1)),
        ("1234567890123450000", ([], 1)),
        ("nan", ([], 0)),
        ("", ([], 0)),
    ],
)
def test_tweet_ids(cell, expected):
    assert split_ids(cell) == expected
