import json

import pytest

from server.evidence.factchecks.following import is_following
from tests.ml.claims.samples import BRIDGE, MOON, feed, review


def page(claim, rating="False"):
    markup = {"@type": "ClaimReview", "claimReviewed": claim, "reviewRating": {"alternateName": rating}}
    return f'<html><script type="application/ld+json">{json.dumps(markup)}</script><p>Our check.</p></html>'


def rss(*links, day=1):
    dated = f"<pubDate>{day} Mar 2024 10:00:00 GMT</pubDate>"
    items = "".join(f"<item><link>{link}</link>{dated}</item>" for link in links)
    return f'<rss version="2.0"><channel><title>Checks</title>{items}</channel></rss>'


@pytest.fixture
def checker(publisher, monkeypatch):
    monkeypatch.setenv("FACTLIGHT_FACTCHECK_FEEDS", f"{publisher.url}/gone {publisher.url}/rss")
    publisher.files |= {"claimreview": feed(review("An old claim")), "moon": page(MOON), "about": "<p>Us</p>"}
    return publisher


def verdict(client, text):
    return client.post("/api/v1/check", json={"text": text}).json["verdict"]


def test_each_new_page_is_read_once_and_a_corrected_one_again(cli, client, checker):
    checker.files["rss"] = rss(f"{checker.url}/moon", "/about")
    outcome = cli("import", "factchecks").stdout
    assert "Found 1 new fact-check" in outcome and "answered 404" in outcome
    assert verdict(client, MOON) == "likely_false"

    checker.files["moon"] = page(MOON, "True")
    assert "Found 0 new" in cli("import", "factchecks").stdout
    assert checker.asked.count("moon") == checker.asked.count("about") == 1
    checker.files["rss"] = rss("/moon", day=2)
    cli("import", "factchecks")
    assert verdict(client, MOON) == "no_warning"


def test_a_check_that_its_revised_page_no_longer_has_is_withdrawn(cli, client, checker):
    checker.files["rss"] = rss("/moon")
    cli("import", "factchecks")
    assert verdict(client, MOON) == "likely_false"
    checker.files |= {"moon": "<p>We have withdrawn this check.</p>", "rss": rss("/moon", day=2)}
    cli("import", "factchecks")
    assert verdict(client, MOON) != "likely_false"


def test_a_page_on_another_site_does_not_speak_for_the_fact_checker(cli, client, checker):
    checker.files |= {"bridge": page(BRIDGE), "rss": rss(f"http://localhost:{checker.server_port}/bridge")}
    cli("import", "factchecks")
    assert "bridge" not in checker.asked and verdict(client, BRIDGE) != "likely_false"


def test_feeds_are_followed_only_when_the_operator_asked(app, cli, checker, monkeypatch):
    def following():
        with app.app_context():
            return is_following()

    assert following()
    cli("import", "factchecks", "--stop-refreshing")
    assert not following()
    cli("import", "factchecks")
    assert following()
    monkeypatch.setenv("FACTLIGHT_FACTCHECK_FEEDS", "")
    assert not following()


def test_a_new_install_follows_nobody(app, monkeypatch):
    monkeypatch.delenv("FACTLIGHT_FACTCHECK_FEEDS")
    with app.app_context():
        assert not is_following()
