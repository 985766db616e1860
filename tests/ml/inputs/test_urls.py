from base64 import urlsafe_b64encode
from urllib.parse import quote, urlencode

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ml.inputs.urls import is_front_page, literal_keys, plain_url, site_of, unwrap, url_key
from ml.support.errors import InputError

STORY = "https://www.rumour-mill.example/2026/11/tap-water-story"
PICK_A_PAGE = ("id", "p", "cid", "uid", "sid", "ref", "source", "s", "t", "session", "ad_id", "page")


def escaped(link):
    return quote(link, safe="")


def base64(content):
    return urlsafe_b64encode(content).decode().rstrip("=")


def google_news(link):
    size = len(link)
    length = bytes([size] if size < 128 else [size & 0x7F | 0x80, size >> 7])
    article = base64(b'\x08\x13"' + length + link.encode() + b"\xd2\x01\x00")
    return f"https://news.google.com/rss/articles/{article}?oc=5"


def proofpoint(link):
    target = escaped(link).replace("-", "%2D").replace("_", "%5F").replace("%2F", "_").replace("%", "-")
    return f"https://urldefense.proofpoint.com/v2/url?u={target}&d=Dw"


FORWARDERS = [
    lambda link: f"https://www.google.co.uk/url?sa=t&q=&url={escaped(link)}&usg=A",
    lambda link: f"https://www.google.com/url?q={escaped(link)}",
    lambda link: f"https://www.google.com/amp/s/{link.removeprefix('https://')}",
    lambda link: f"https://a-example.cdn.ampproject.org/v/s/{link.removeprefix('https://')}",
    lambda link: f"https://eur01.safelinks.protection.outlook.com/?url={escaped(link)}&data=05",
    lambda link: f"https://lm.facebook.com/l.php?u={escaped(link)}&h=AT0",
    lambda link: f"https://l.instagram.com/?u={escaped(link)}",
    lambda link: f"https://www.linkedin.com/safety/go?url={escaped(link)}",
    lambda link: f"https://out.reddit.com/t3_a?url={escaped(link)}&token=1",
    lambda link: f"https://www.bing.com/ck/a?!&&p=1&u=a1{base64(link.encode())}&ntb=1",
    lambda link: f"https://r.search.yahoo.com/_ylt=A/RV=2/RU={escaped(link)}/RK=2/RS=a-",
    lambda link: f"https://secure-web.cisco.com/1abc/{escaped(link)}",
    lambda link: f"https://webcache.googleusercontent.com/search?q=cache:AbCdEfGh1234:{escaped(link)}+&cd=1",
    lambda link: f"https://eu-west-1.protection.sophos.com/?d=a.example&u={base64(link.encode())}",
    lambda link: f"https://disq.us/url?url={escaped(link)}%3AAbC&cuid=1",
    lambda link: f"https://www.facebook.com/sharer/sharer.php?u={escaped(link)}",
    google_news,
    proofpoint,
]
ARCHIVES = [
    lambda link: f"https://web.archive.org/web/20261104010101if_/{link}",
    lambda link: f"web.archive.org/web/{link.replace('://', ':/', 1)}",
    lambda link: f"https://archive.ph/2026.11.04-010101/{link}",
    lambda link: f"https://archive.is/newest/{link}",
]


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
        *((f"example.com/view?{name}=7", f"example.com/view?{name}=8") for name in PICK_A_PAGE),
        ("example.com/a-long-story-name?id=7", "example.com/a-long-story-name?id=8"),
        ("example.com/view-news-item?rid=7", "example.com/view-news-item?rid=8"),
        ("example.com/2026/05/archive?day=7", "example.com/2026/05/archive?day=8"),
        ("example.com/news-and-events?a=new-bridge-opens-today", "example.com/news-and-events"),
        ("example.com/you-are-now-leaving?to=https://a.org/1", "example.com/you-are-now-leaving"),
        ("vk.com/public1234567?w=wall-1_7", "vk.com/public1234567?w=wall-1_8"),
        ("example.com/show-one-news-item.php?cid=7", "example.com/show-one-news-item.php?cid=8"),
        ("example.com/view-item?cid=7", "example.com/view-item?cid=8"),
        ("example.com/a-long-story-name?post_id=7", "example.com/a-long-story-name?post_id=8"),
        ("example.com/view?ref=moon-is-a-lamp", "example.com/view?ref=new-bridge-opens"),
        ("example.com/?s=moon", "example.com/?s=mars"),
        ("facebook.com/story.php?story_fbid=7&id=1", "facebook.com/story.php?story_fbid=8&id=1"),
        ("reddit.com/r/a/comments/b1/title", "reddit.com/r/a/comments/b1/title/c2"),
        ("amp.co.uk/a", "m.co.uk/a"),
        ("amp.substack.com/p/a", "m.substack.com/p/a"),
        ("archive.ph/AbCd1", "archive.ph/AbCd2"),
        ("news.google.com/articles/CBMiBkFVX3lxTA", "news.google.com/articles/CBMiBkFVX3lxTQ"),
    ],
)
def test_different_pages_keep_different_keys(one, other):
    assert url_key(one) != url_key(other)


@pytest.mark.parametrize(
    "spellings",
    [
        "x.com/a/status/1 twitter.com/A/status/1?s=20 mobile.twitter.com/a/status/1/photo/1",
        "youtu.be/abc?si=z www.youtube.com/watch?v=abc&t=4 youtube.com/shorts/abc?feature=share",
        "instagram.com/p/Cabc instagram.com/reel/Cabc/?igsh=MTc4 instagram.com/some.one/p/Cabc/?img_index=1",
        "facebook.com/a/posts/1 m.facebook.com/a/posts/1?mibextid=N web.facebook.com/a/posts/1?_rdc=1&_rdr",
        "tiktok.com/@a/video/1 www.tiktok.com/@a/video/1?is_from_webapp=1&sender_device=pc",
        "reddit.com/r/a/comments/b1 old.reddit.com/r/a/comments/b1/its_title/?share_id=x&rdt=1",
        "a.substack.com/p/story open.substack.com/pub/a/p/story?r=1x2y&utm_medium=ios",
        "a.blogspot.com/2020/01/story.html a.blogspot.co.uk/2020/01/story.html?m=1",
        "a.org/story a.org/story?CMP=Share_iOS a.org/story?ref=rss a.org/story?yclid=1&mtm_source=a&_hsmi=2",
        "a.org/story a.org/amp/story a.org/story/amp/ a.org/story?outputType=amp a.org/story/index.html#!",
        "a.org/tap-water a.org/tap-water?t=Ab_c&s=19 a.org/tap-water?m=1 a.org/tap-water?cid=ios_app&tblci=x",
        "a.org/tap-water a.org/tap-water. a.org/tap-water\u200b a.org/tap-water&utm_source=a",
        "a.org/b google.com/amp/s/a.org/b%3famp google.com/amp/s/a.org/b%3FoutputType=amp archive.ph/a.org/b",
        "a.org/p/story a.org/p/story?publication_id=1&post_id=2&isFreemail=true&r=ab",
        "a.org/story.html a.org/story.amp.html amp.a.org/story.html?amp_js_v=1&usqp=m a.org/b/../story.html",
        "a.org/view.php?id=7 a.org/view.php?source=twitter&id=7 a.org/view.php?id=7&amp;utm_source=a",
        "a-b.org/tap-water-is-poison a--b-org.translate.goog/tap-water-is-poison?_x_tr_sl=en&s=09&cid=12",
        "a.org/b?c=d+e#f urldefense.com/v3/__https:/a.org/b?c=d*e*f__;KyM!!Ab$",
    ],
)
def test_a_story_has_one_key_however_it_was_shared(spellings):
    assert len({url_key(link) for link in spellings.split()}) == 1


@given(
    st.lists(st.sampled_from(FORWARDERS + ARCHIVES), max_size=3),
    st.sampled_from([STORY, f"{STORY}?id=7&page=2", f"{STORY}/{'long-' * 30}caf%C3%A9"]),
)
def test_wrappers_in_any_order_lead_to_the_story(wrappers, story):
    link = story
    for wrap in wrappers:
        link = wrap(link if "://" in link[:8] else f"https://{link}")
    assert (unwrap(link), url_key(link), site_of(link)) == (story, url_key(story), "rumour-mill.example")


@pytest.mark.parametrize("wrap", FORWARDERS + ARCHIVES)
def test_a_wrappers_pattern_on_another_host_borrows_nothing(wrap):
    host, _, rest = wrap(STORY).removeprefix("https://").partition("/")
    assert url_key(f"{host}/{rest}") == url_key(STORY)
    for other in (
        "evil.org",
        f"{host}.evil.org",
        f"{host}@evil.org",
        f"evil.org\\@{host}",
        f"evil.org/{host}",
    ):
        assert site_of(f"https://{other}/{rest}") == "evil.org"
        assert url_key(f"https://{other}/{rest}") != url_key(STORY)


@pytest.mark.parametrize(
    "link",
    [
        "https://www.google.com/url?q=javascript:alert(1)",
        f"https://www.google.com/search?q={STORY}",
        f"https://sites.google.com/amp/s/{STORY.removeprefix('https://')}",
        f"https://www.google.com/url?q={STORY}&url=https://evil.org/",
        "https://news.google.com/articles/CBMi_",
        "https://web.archive.org/web/2020/nothing",
    ],
)
def test_a_link_that_carries_no_one_story_stays_as_it_is(link):
    assert unwrap(link) == link


def test_an_archived_copy_can_be_kept_for_fetching():
    archived = ARCHIVES[0](STORY)
    assert unwrap(FORWARDERS[0](archived), archives=False) == archived


def test_the_plain_link_keeps_the_sites_own_spelling():
    assert plain_url(FORWARDERS[0](f"{STORY}/?id=a%20b&utm_source=a#top")) == f"{STORY}/?id=a%20b"


@pytest.mark.parametrize(
    ("link", "site"),
    [
        ("https://news.bbc.co.uk/1", "bbc.co.uk"),
        ("https://one.blogspot.de/1", "one.blogspot.com"),
        ("https://foo.substack.com/p/a", "foo.substack.com"),
        ("https://www.foo.wordpress.com/a", "foo.wordpress.com"),
        ("https://foo.github.io/a", "foo.github.io"),
        ("https://abcnews.go.com/US/story?id=1", "abcnews.go.com"),
        ("https://bbc.com@evil.org/", "evil.org"),
        ("https://youtu.be/abc", "youtube.com"),
    ],
)
def test_sites(link, site):
    assert site_of(link) == site


def test_front_pages():
    fronts = """
        a.org a.org/index.html a.org/?utm_source=x a.org/?lang=en a.org/en-gb a.org/category/politics
        a.org/?srsltid=Afm a.org/#top a.org/?ref=rss a.org/?s=moon
        twitter.com/someone x.com/someone?s=20 x.com/hashtag/moon x.com/search?q=moon t.me/s/someone
        youtube.com/@someone?si=a1 youtube.com/@someone/videos youtube.com/c/someone instagram.com/some.one
        facebook.com/some.one facebook.com/profile.php?id=7 facebook.com/groups/7 reddit.com/r/moon
    """.split()  # noqa: SIM905
    pages = """
        a.org/story a.org/?p=7 a.org/#/story a.org/en/story a.org/category/politics/story a.org/?q=node/7
        a.org/index.php?article=bridge a.org/?1234 a.org/topic/tap-water-is-poison-says-doctor
        x.com/someone/status/1 t.me/someone/7 youtube.com/watch?v=1 youtube.com/shorts/a1 instagram.com/p/a1
        facebook.com/photo.php?fbid=1 facebook.com/7 facebook.com/some.one/posts/7 facebook.com/reel/7
        facebook.com/groups/7/posts/8 rumble.com/v1-moon.html reddit.com/r/moon/comments/a1
    """.split()  # noqa: SIM905
    assert [link for link in fronts + pages if is_front_page(link)] == fronts


@given(
    st.sampled_from(
        ["/2026/05/17/moon-lamp", "/sky/moon-is-a-lamp.html", "/world-61234567", "/луна-это-просто-лампа/81"]
    ),
    st.dictionaries(st.from_regex(r"[wz][a-z_]{1,9}", fullmatch=True), st.integers(0, 10**9), min_size=1),
)
def test_no_new_share_parameter_changes_the_key_of_a_path_that_names_a_story(path, parameters):
    query = urlencode(parameters)
    assert url_key(f"a.org{path}?{query}") == url_key(f"a.org{path}")
    assert plain_url(f"https://a.org{path}?{query}") == f"https://a.org{path}"


@pytest.mark.parametrize(
    ("link", "stored"),
    [
        ("https://twitter.com/A/status/1/photo/1?s=20", "x.com/A/status/1/photo/1"),
        ("https://m.a.org/story/amp?ref=rss&utm_source=a", "a.org/story?ref=rss"),
        ("https://a.org/the-moon-is-hollow?z=1&fbclid=2&id=7", "a.org/the-moon-is-hollow?id=7&z=1"),
    ],
)
def test_the_key_that_earlier_rules_gave_is_among_the_literal_ones(link, stored):
    assert {stored, url_key(link)} <= literal_keys(link)
    assert {url_key(key) for key in literal_keys(link)} == {url_key(link)}


@pytest.mark.parametrize(
    "text",
    ["", "two words", "javascript:alert(1)", "file:///etc/hosts", "http://[", "http://a.b:x", "a.b/\ud800"],
)
def test_what_is_no_link_is_refused(text):
    with pytest.raises(InputError):
        url_key(text)


PIECES = ("/", "amp", ".amp", "..", "?", "&", "=", "#", "ref", "index.html", "%2F", "a", "7", "http://", "m.")


@given(
    st.sampled_from(
        ["", "http://", "www.example.com/", "example.com/a?", "web.archive.org/web/1/", "x.com/"]
    ),
    st.text(max_size=30) | st.lists(st.sampled_from(PIECES), max_size=12).map("".join),
)
def test_any_text_is_refused_or_has_a_stable_key(start, rest):
    try:
        key = url_key(start + rest)
    except InputError:
        return
    assert url_key(f"https://{key}") == key
