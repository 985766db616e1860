"""Links that lead to a PDF, a picture, a video or a post."""

import json
from urllib.parse import urlencode

import pytest

from ml.schema import reasons
from ml.schema.inputs import ArticleInput
from server.reading import hosts, oembed, posts, read_articles
from tests.media import card, pdf, saved
from tests.server.reading.articles import TEXT, page
from tests.server.reading.site import Site

CLAIM = "The council will close every library in the county by spring"


@pytest.fixture
def site(monkeypatch):
    monkeypatch.setattr(hosts, "GAP_SECONDS", 0)
    with Site() as site:
        yield site


def read(automatic=False, **given):
    return read_articles([ArticleInput(**given)], True, automatic)[0]


def metadata(**tags):
    return "".join(f'<meta property="og:{name}" content="{value}">' for name, value in tags.items())


def tagged(**tags):
    return f"<!doctype html><title>Clips</title>{metadata(**tags)}<body><a href=/terms>Terms</a>"


@pytest.mark.parametrize(
    ("make", "content_type", "origin"),
    [
        (lambda: pdf(CLAIM), "application/pdf", "pdf"),
        (lambda: pdf(CLAIM), "application/octet-stream", "pdf"),
        (lambda: saved(card(CLAIM), "WEBP"), "image/jpeg", "picture"),
    ],
)
def test_a_linked_file_is_read_only_when_a_person_asks(site, make, content_type, origin):
    link = site.serve("/file", make(), content_type=content_type)
    found = read(url=link)
    assert (found.text, found.origin) == (CLAIM, origin) and found.notes
    assert read(url=link, automatic=True).reason == reasons.FILE


def test_a_video_gives_its_title_and_description(site):
    found = read(url=site.serve("/v/1", tagged(type="video.movie", title=CLAIM, description="Filmed today.")))
    assert (found.text, found.origin) == (f"{CLAIM}\nFilmed today.", "video_link")
    assert "not watched" in found.notes[0]


def test_an_article_with_a_video_stays_an_article():
    found = read(html=page(head='<meta name="twitter:card" content="player">'))
    assert (found.text, found.origin) == (TEXT, None)


def test_a_post_gives_its_words_and_a_profile_does_not():
    html = tagged(title="Ana Ruiz (@ana)", description=CLAIM)
    assert read(html=html, url="https://bsky.app/profile/ana.test/post/3k2a").text == CLAIM
    assert read(html=html, url="https://toot.test/@ana/113000000000000001").notes == (posts.POST_NOTE,)
    assert read(html=html, url="https://bsky.app/profile/ana.test").text == ""


def test_the_tags_of_an_earlier_video_are_not_taken_for_this_one():
    html = tagged(type="video.other", title=CLAIM, url="https://www.youtube.com/watch?v=Aaaaaaaaaa1")
    assert read(html=html, url="https://www.youtube.com/watch?v=Aaaaaaaaaa1&t=4").text == CLAIM
    assert read(html=html, url="https://www.youtube.com/watch?v=Bbbbbbbbbb2").text == ""


@pytest.mark.parametrize(
    "embed",
    [
        {"type": "video", "title": CLAIM, "html": "<iframe></iframe>"},
        {"type": "rich", "html": f'<blockquote><p lang="en">{CLAIM}</p>&mdash; Ana (@ana)</blockquote>'},
    ],
)
def test_a_page_that_shows_nothing_is_asked_about_by_oembed(site, monkeypatch, embed):
    monkeypatch.setattr(oembed, "ENDPOINTS", {r".*/status/": f"{site.url}/oembed"})
    link, other = (site.serve(f"/ana/status/{n}", "<p>Please enable JavaScript.</p>") for n in (1, 2))
    asked = f"/oembed?{urlencode({'url': link, 'format': 'json'})}"
    site.serve(asked, json.dumps(embed), content_type="application/json")
    assert read(url=link, automatic=True).text == "" and asked not in site.asked
    assert read(url=link).text == CLAIM
    assert read(url=other).reason


@pytest.mark.parametrize(
    ("link", "host"),
    [
        ("https://youtu.be/Aaaaaaaaaa1?si=x", "youtube.com"),
        ("https://m.youtube.com/shorts/Aaaaaaaaaa1", "youtube.com"),
        ("https://www.tiktok.com/@ana/video/7300000000000000001", "tiktok.com"),
        ("https://mobile.twitter.com/ana/status/1800000000000000001?s=20", "x.com"),
        ("https://vimeo.com/123456", "vimeo.com"),
    ],
)
def test_each_platform_is_asked_about_its_own_links_only(link, host):
    assert host in oembed.endpoint_for(link)
    assert oembed.endpoint_for(f"https://paper.test/{link.partition('//')[2]}") is None
