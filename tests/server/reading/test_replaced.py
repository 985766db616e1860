import pytest

from ml.schema.inputs import ArticleInput
from server.reading import hosts, read_articles
from tests.server.reading.articles import TEXT, TITLE, page
from tests.server.reading.site import Site


@pytest.fixture
def follow(monkeypatch):
    monkeypatch.setattr(hosts, "GAP_SECONDS", 0)
    with Site() as site:

        def follow(old, new, title=TITLE):
            link = site.serve(old, status=301, location=site.serve(new, page(title=title)))
            return link, read_articles([ArticleInput(url=link)], True)[0]

        yield follow


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("/news/moon-swapped-for-lamp", "/news/2026/11/footbridge"),
        ("/news/council-hides-secret-moon-lamp", "/news/council-approves-footbridge"),
        ("/news/marrowby-council-approves-moon-lamp", "/news/footbridge"),
        ("/news/chemtrails", "/news/footbridge"),
        ("/story.php?slug=moon-lamp", "/news/footbridge"),
        ("/news/moon-lamp", "/"),
        ("/a1", "/index.html"),
        ("/story/48211", "/story/50932"),
        ("/marrowby-footbridge-approved", "/fact-check-marrowby-footbridge-approved"),
    ],
)
def test_a_removed_story_keeps_its_link_and_takes_nothing_from_the_page_in_its_place(follow, old, new):
    link, found = follow(old, new)
    assert (found.url, found.title, found.text, found.replaced) == (link, "", "", True)
    assert new in found.reason.sentence


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("/news/marrowby-footbridge", "/2026/11/story-7"),
        ("/news/moon-lamp", "/archive/moon-lamp"),
        ("/news/early-working-title-48211", "/news/footbridge-48211"),
        ("/?p=123", "/footbridge-approved"),
        ("/3xKq9Zb", "/footbridge-approved"),
        ("/old-address", "/new-address"),
    ],
)
def test_a_story_that_moved_is_read(follow, old, new):
    _, found = follow(old, new)
    assert (found.text, found.replaced) == (TEXT, False)
