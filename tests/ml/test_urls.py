import pytest
from hypothesis import given
from hypothesis import strategies as st

from ml.errors import InputError
from ml.urls import is_home_page, site_of, url_key


@pytest.mark.parametrize(
    "spelling",
    [
        "http://www.Example.com/news/caf%C3%A9?id=7&page=2",
        " example.com/news/café/?page=2&id=7#comments ",
        "https://m.example.com:443/news/caf%c3%a9/amp?id=7&utm_source=x&page=2&fbclid=1",
        "https://web.archive.org/web/2020id_/http://example.com/news/café?id=7&page=2",
    ],
)
def test_spellings_of_a_link_share_a_key(spelling):
    assert url_key(spelling) == "example.com/news/caf%C3%A9?id=7&page=2"


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("example.com/a?storyid=7", "example.com/a?storyid=8"),
        ("example.com/aB", "example.com/ab"),
        ("example.com/#/story/1", "example.com/#/story/2"),
        ("a.example.com/x", "b.example.com/x"),
        ("youtu.be/abc", "youtu.be/abd"),
    ],
)
def test_different_pages_keep_different_keys(one, other):
    assert url_key(one) != url_key(other)


def test_posts_and_videos_have_one_key_however_they_were_shared():
    assert url_key("https://twitter.com/a/status/1?s=20") == url_key("https://x.com/a/status/1")
    assert url_key("https://youtu.be/abc?si=z") == url_key("https://www.youtube.com/watch?v=abc&t=4")


def test_sites():
    assert site_of("https://news.bbc.co.uk/1") == "bbc.co.uk"
    assert site_of("https://one.blogspot.com/1") == "one.blogspot.com"
    assert site_of("https://bbc.com@evil.test/") == "evil.test"
    assert is_home_page("https://www.example.com/?utm_source=x")
    assert not is_home_page("https://example.com/?p=1")


@pytest.mark.parametrize(
    "text", ["", "two words", "javascript:alert(1)", "file:///etc/hosts", "http://[", "http://a.b:x"]
)
def test_what_is_no_link_is_refused(text):
    with pytest.raises(InputError):
        url_key(text)


@given(st.sampled_from(["", "http://", "https://www.example.com/", "example.com/a?"]), st.text(max_size=30))
def test_any_text_is_refused_or_has_a_stable_key(start, rest):
    try:
        key = url_key(start + rest)
    except InputError:
        return
    assert url_key(f"https://{key}") == key
