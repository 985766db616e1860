import pytest

from ml.schema.inputs import ArticleInput
from server.reading import automatic, fetch, hosts, read_articles
from tests.server.reading.articles import TEXT, page
from tests.server.reading.site import Site, send


@pytest.fixture
def site(monkeypatch):
    monkeypatch.setattr(hosts, "GAP_SECONDS", 0)
    monkeypatch.setattr(automatic, "_sites", {})
    with Site() as site:
        yield site


def read(*urls, allow_loopback=True):
    return read_articles([ArticleInput(url=url) for url in urls], allow_loopback, automatic=True)


@pytest.mark.parametrize("agent", ["*", "factlight"])
def test_a_disallowed_page_is_read_only_when_a_person_asks(site, agent):
    site.serve("/robots.txt", f"\ufeffUser-agent: {agent}\nDisallow: /closed", content_type="text/plain")
    closed, opened = read(site.serve("/closed/a", page()), site.serve("/open/a", page()))
    assert (closed.error, opened.text) == (automatic.DISALLOWED, TEXT)
    assert site.asked == ["/robots.txt", "/open/a"]
    assert read_articles([ArticleInput(url=closed.url)], True)[0].text == TEXT


def test_the_rules_of_a_site_that_a_link_redirects_to_hold_too(site):
    with Site() as other:
        other.serve("/robots.txt", "User-agent: *\nDisallow: /")
        [found] = read(site.serve("/s", status=301, location=other.serve("/a", page())))
    assert (found.error, other.asked) == (automatic.DISALLOWED, ["/robots.txt"])


@pytest.mark.parametrize(("status", "text"), [(404, TEXT), (403, TEXT), (503, "")], ids=range(3))
def test_missing_rules_allow_all_and_failing_ones_nothing(site, status, text):
    site.serve("/robots.txt", "User-agent: *\nDisallow: /", status=status)
    assert read(site.serve("/a", page()))[0].text == text


def test_a_long_crawl_delay_is_kept_without_waiting_for_it(site):
    site.serve("/robots.txt", "User-agent: *\nCrawl-delay: 600")
    assert read(site.serve("/a", page()))[0].text == TEXT
    assert read(site.serve("/b", page()))[0].error == automatic.NOT_YET


def test_a_private_address_is_not_even_asked_for_its_rules(site):
    with pytest.raises(fetch.FetchError, match="private"):
        automatic.download(site.serve("/feed", "<rss/>"), allow_loopback=False)
    assert site.asked == []


def test_an_unchanged_feed_is_not_sent_again(site):
    def feed(handler):
        unchanged = handler.headers["If-None-Match"] == '"1"'
        send(handler, "" if unchanged else "<rss/>", 304 if unchanged else 200, etag='"1"')

    first = automatic.download(site.route("/feed", feed), True)
    assert first.body == b"<rss/>"
    assert automatic.download(first.url, True, first.etag, first.last_modified).status == 304
