import gzip
import ssl
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import quote

import pytest
import trustme
from requests_hardened import ip_filter

from ml.schema import reasons
from ml.schema.inputs import ArticleInput
from server.reading import (
    NOTHING_TO_READ,
    Page,
    callers,
    fetch,
    genre,
    hosts,
    links,
    read_articles,
    redirects,
)
from tests.server.reading.articles import TEXT, TITLE, page
from tests.server.reading.site import Site, send


@pytest.fixture
def site(monkeypatch):
    monkeypatch.setattr(hosts, "GAP_SECONDS", 0)
    with Site() as site:
        yield site


def read(*urls, allow_loopback=True):
    pages = read_articles([ArticleInput(url=url) for url in urls], allow_loopback)
    return pages if len(urls) > 1 else pages[0]


def dripping(site, start):
    def drip(handler):
        handler.wfile.write(start)
        while not site.closing.wait(0.02):
            handler.wfile.write(b"a")

    return site.route("/drip", drip)


def test_a_link_is_judged_by_where_it_leads_and_never_by_what_it_claims(site):
    claim = '<link rel="canonical" href="https://example.org/a"><meta property="og:url" content="https://example.org/a">'
    story = site.serve("/story", page(head=claim))
    site.serve("/forward", '<meta http-equiv="refresh" content="0; URL=/story">')
    short = site.serve("/s", status=301, location="/forward")
    assert read(short)[:3] == (story, TITLE, TEXT)


def test_a_story_sent_on_to_a_wall_keeps_its_own_link(site):
    wall = site.serve("/login?next=story", "<form><p>Welcome back</p></form>")
    story = site.serve("/story", status=302, location=wall)
    assert read(site.serve("/s", status=301, location=story)) == Page(story, reason=reasons.PAYWALL)


def test_the_declared_encoding_is_heeded(site):
    url = site.serve("/a", page().encode("cp1252"), content_type="text/html; charset=iso-8859-1")
    assert read(url).text == TEXT


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "127.1", "[::ffff:127.0.0.1]"])
def test_a_private_address_is_never_contacted(site, host):
    url = site.serve("/a", page()).replace("127.0.0.1", host)
    assert read(url, allow_loopback=False).error == fetch.PRIVATE_ADDRESS
    assert site.asked == []


def test_nor_after_a_redirect(site, monkeypatch):
    vet = ip_filter.get_ip_address

    def public_on_one_port(host, port, allow_loopback):
        return vet(host, port, allow_loopback=port == site.server.server_port)

    monkeypatch.setattr(ip_filter, "get_ip_address", public_on_one_port)
    with Site() as private:
        url = site.serve("/a", status=302, location=private.serve("/secret", page()))
        assert read(url, allow_loopback=False).error == fetch.PRIVATE_ADDRESS
    assert (site.asked, private.asked) == (["/a"], [])


@pytest.mark.parametrize(
    ("reply", "error"),
    [
        ({"status": 302, "location": "/a"}, "in a loop"),
        ({"status": 302, "location": "gopher://127.0.0.1/x"}, "not a web address"),
        ({"status": 302, "location": "http://[bad"}, "not a web address"),
        ({"status": 404}, "does not exist"),
        ({"status": 500}, "HTTP 500"),
        ({"status": 429, "retry_after": "3600"}, "too many requests"),
        ({"body": b"x" * 10_000_001}, "larger than 10 MB"),
        ({"body": gzip.compress(bytes(30_000_000)), "content_encoding": "gzip"}, "larger than 10 MB"),
        ({"body": "not gzip", "content_encoding": "gzip"}, "broken"),
        ({"body": page(), "content_length": "99999"}, "cut short"),
    ],
)
def test_a_fault_gives_an_error(site, reply, error):
    found = read(site.serve("/a", **reply))
    assert error in found.error
    assert (found.text, found.reason) == ("", None)


@pytest.mark.parametrize(
    ("path", "reply", "reason"),
    [
        ("/a", {"body": "%PDF-1.7", "content_type": "application/pdf"}, reasons.FAILED),
        ("/a", {"body": "%PDF-1.7"}, reasons.FAILED),
        ("/a", {"content_type": "application/zip"}, links.FILE),
        ("/a", {"status": 402}, reasons.PAYWALL),
        ("/a", {"status": 403}, reasons.BOT_WALL),
        ("/a", {"status": 503, "body": "<p>Checking your browser before you go on.</p>"}, reasons.BOT_WALL),
        ("/a", {"status": 202, "x_amzn_waf_action": "challenge"}, reasons.BOT_WALL),
        ("/", {"body": page()}, genre.HOME),
    ],
)
def test_what_is_no_article_gives_a_reason(site, path, reply, reason):
    found = read(site.serve(path, **reply))
    assert (found.text, found.reason, found.error) == ("", reason, None)


@pytest.mark.parametrize(
    "start", [b"HTTP/1.0 200 OK\r\nX-Slow: ", b"HTTP/1.0 200 OK\r\n\r\n" + page().encode()]
)
def test_a_slow_drip_is_cut_off(site, monkeypatch, start):
    monkeypatch.setattr(fetch, "MAX_SECONDS", 0.4)
    assert "took more than 0.4 seconds" in read(dripping(site, start)).error


def test_https_is_verified_and_has_the_same_deadline(tmp_path, monkeypatch):
    authority, tls = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    with Site(tls) as site:
        story = site.serve("/a", page(), content_length=str(len(page().encode())))
        assert "certificate" in read(story).error
        authority.cert_pem.write_to_path(tmp_path / "ca.pem")
        monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(tmp_path / "ca.pem"))
        assert read(story).text == TEXT
        monkeypatch.setattr(fetch, "MAX_SECONDS", 0.4)
        assert "took more than" in read(dripping(site, b"HTTP/1.0 200 OK\r\n\r\n")).error


def test_the_endless_body_of_a_redirect_is_not_read(site):
    def endless(handler):
        send(handler, status=302, location=site.serve("/story", page()))
        while not site.closing.wait(0.01):
            handler.wfile.write(b"a" * 1000)

    assert read(site.route("/a", endless)).text == TEXT


def test_a_site_that_asks_for_a_pause_is_tried_once_more(site):
    def busy(handler):
        site.serve("/a", page())
        send(handler, status=429, retry_after="0")

    assert read(site.route("/a", busy)).text == TEXT


def test_a_site_that_stops_answering_is_given_up(site, monkeypatch):
    monkeypatch.setattr(fetch, "MAX_SECONDS", 0.05)
    pages = read(*(site.route(f"/{n}", lambda _: site.closing.wait()) for n in range(20)))
    assert pages[-1].error == links.GAVE_UP
    assert len(site.asked) <= links.TIMEOUTS_BEFORE_GIVING_UP + hosts.REQUESTS_PER_HOST


def test_batches_share_a_hosts_turns_and_fetch_a_repeated_link_once(site):
    inside, most = [], []

    def count(handler):
        inside.append(1)
        most.append(len(inside))
        site.closing.wait(0.02)
        inside.pop()
        send(handler, page(title=f"Story number {handler.path}"))

    batches = [[site.route(f"/{batch}-{n % 4}", count) for n in range(8)] for batch in range(3)]
    with ThreadPoolExecutor() as pool:
        results = list(pool.map(lambda urls: read(*urls), batches))
    assert [[p.title.split()[-1] for p in pages] for pages in results] == [
        [url.removeprefix(site.url) for url in urls] for urls in batches
    ]
    assert len(site.asked) == 12
    assert max(most) <= hosts.REQUESTS_PER_HOST


def test_a_slow_host_holds_up_no_other(site):
    other_was_asked = threading.Event()
    with Site() as other:
        quick = other.route("/a", lambda handler: (other_was_asked.set(), send(handler, page())))
        slow = [
            site.route(f"/{n}", lambda h: other_was_asked.wait(60) and send(h, page())) for n in range(20)
        ]
        assert {found.text for found in read(*slow, quick)} == {TEXT}


def test_a_single_checks_time_includes_its_wait_for_the_site(site, monkeypatch):
    monkeypatch.setattr(fetch, "MAX_SECONDS", 0.3)
    url = site.serve("/a", page())
    host = hosts.host_for(url)
    with host.turn(), host.turn():
        assert "took more than" in read(url).error
    assert site.asked == []


def test_checks_of_a_hung_site_leave_room_for_other_sites(site, monkeypatch):
    monkeypatch.setattr(callers, "MAX_CALLERS_PER_HOST", 2)
    answer = threading.Event()
    hung = site.route("/a", lambda handler: answer.wait(60) and send(handler, page()))
    with Site() as other, ThreadPoolExecutor() as pool:
        waiting = [pool.submit(read, hung) for _ in range(2)]
        while len(site.asked) < 2:
            time.sleep(0.01)
        assert read(hung).error == callers.BUSY
        assert read(other.serve("/a", page())).text == TEXT
        monkeypatch.setattr(callers, "MAX_CALLERS", 2)
        assert read(other.url + "/a").error == callers.BUSY
        answer.set()
        assert [call.result().text for call in waiting] == [TEXT, TEXT]
    assert read(hung).text == TEXT


@pytest.mark.parametrize("status", [404, 410, 429, 503])
def test_a_dead_link_says_what_to_try_next(site, status):
    assert "paste" in read(site.serve("/a", status=status, retry_after="60")).error


def test_what_is_never_fetched(site):
    url = site.serve("/a", page())
    rows = [
        ArticleInput(url=url, text="Mine"),
        ArticleInput(url=url, html=page(), title="My title"),
        ArticleInput(url=url, title="Shared", engagements=[{"account_id": "1"}]),
        ArticleInput(url="not a link", text="Mine"),
        ArticleInput(url="not a link"),
        ArticleInput(id=1, text=" "),
    ]
    assert [found[:5] for found in read_articles(rows, True)] == [
        (url, "", "Mine", None, None),
        (url, "My title", TEXT, None, None),
        (url, "Shared", "", None, None),
        (None, "", "Mine", None, None),
        (None, "", "", None, "The link is not a valid web address."),
        (None, "", "", None, NOTHING_TO_READ),
    ]
    assert site.asked == []


def test_resolving_contacts_shorteners_only(site, monkeypatch):
    story = site.serve("/story", page()).replace("127.0.0.1", "localhost")
    short = site.serve("/s", status=301, location=story)
    assert fetch.resolve(short, True) == short
    monkeypatch.setattr(redirects, "SHORTENERS", {"127.0.0.1"})
    assert fetch.resolve(short, True) == story
    assert site.asked == ["/s"]


def test_a_wrapper_gives_up_its_target_unasked():
    target = "https://example.org/a?b=1"
    assert fetch.resolve(f"https://l.facebook.com/l.php?u={quote(target)}&h=x", False) == target
