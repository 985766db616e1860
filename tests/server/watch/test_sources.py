"""Feeds, Mastodon, listed accounts and topics."""

import time
from email.utils import formatdate
from html import escape

import pytest

from ml.support.errors import InputError
from server.watch import polling
from server.watch.sources import collected, configured
from tests.ml.text.articles import REPORT
from tests.server.collectors.fakes import FakeMastodon
from tests.server.watch.scene import RATINGS, authors

SPELLINGS = {
    "https://example.org/feed.xml": "feed:https://example.org/feed.xml",
    "example.org/?feed=rss2": "feed:https://example.org/?feed=rss2",
    "feed:https://feeds.example.org/": "feed:https://feeds.example.org/",
    "https://social.example/@ann.rss": "feed:https://social.example/@ann.rss",
    "Social.example": "mastodon:https://social.example",
    "mastodon:social.example": "mastodon:https://social.example",
    "#Election": "tag:https://mastodon.social/tags/election",
    "#élection@social.example": "tag:https://social.example/tags/%C3%A9lection",
    "https://social.example/tags/Election": "tag:https://social.example/tags/election",
    "@Ann@social.example": "mastodon:ann@social.example",
    "https://social.example/@ann": "mastodon:ann@social.example",
    "ann.bsky.social": "bluesky:ann.bsky.social",
    "https://bsky.app/profile/did:plc:abc": "bluesky:did:plc:abc",
    " Bird  Flu ": "topic:bird flu",
    "U.S.": "topic:U.S.",
    "topic:example.org": "topic:example.org",
}


def test_sources_are_understood_as_people_write_them(app):
    with app.app_context():
        for written, name in SPELLINGS.items():
            assert configured.add(written).name == name
            assert configured.remove(name).name == name
        for wrong in ("", "the", "x:@someone", "file:///feed.xml", "@", "a\0b", "x" * 501):
            with pytest.raises(InputError):
                configured.add(wrong)
        assert configured.listed() == []


@pytest.fixture
def poll(app, watch):
    def poll_all():
        with app.app_context():
            for source in configured.listed():
                polling.poll(source.kind, source.value)
        watch.check()

    return poll_all


def test_a_feeds_items_are_checked_on_arrival_and_once(scene, cli, poll, stories):
    def rss(*links):
        items = "".join(f"<item><title>A story</title><link>{link}</link></item>" for link in links)
        body = f'<rss version="2.0"><channel><title>News</title>{items}</channel></rss>'
        return scene.site.serve("/feed.xml", body, content_type="application/rss+xml")

    scene.article("/bridge")
    atom = f'<feed xmlns="http://www.w3.org/2005/Atom"><entry><link href="{scene.hoax()}"/></entry></feed>'
    feed = rss("/bridge", "mailto:someone@example.org")
    for source in (feed, scene.site.serve("/atom", atom), scene.article("/no-feed")):
        assert cli("watch", "add", source).exit_code == 0
    poll()
    rss(scene.article("/newer"), "/bridge")
    poll()
    assert [scene.site.asked.count(path) for path in ("/bridge", "/hoax", "/newer")] == [1, 1, 1]
    assert len(stories()) == 3 and stories()[-1]["found_by"] == feed
    assert "not an RSS or Atom feed" in cli("watch", "status").stdout


def test_a_feed_gives_its_newest_items_and_what_an_aggregator_points_at(
    scene, cli, poll, stories, ratings_file
):
    def item(link, days_old, summary=""):
        date = formatdate(time.time() - days_old * 86_400)
        description = f"<description>{escape(summary)}</description>"
        return f"<item><link>{link}</link><pubDate>{date}</pubDate>{description}</item>"

    ratings_file.write_text(f"{RATINGS}127.0.0.1,0.05\n")
    cli("import", "sources", ratings_file)
    pointer = f'<p>Article URL: <a href="{scene.hoax("/pointed")}">here</a></p><p>Points: 40</p>'
    summary = f'{"The council met and spoke at length. " * 3} <a href="{scene.article("/cited")}">Earlier</a>'
    items = [
        item(scene.hoax("/years-old"), 2_000),
        item(scene.hoax("/last-week"), 8),
        item(scene.article("/summarised"), 0.2, summary),
        item(f"{scene.site.url}/item?id=4", 0.1, pointer),
    ]
    cli(
        "watch",
        "add",
        scene.site.serve("/feed.xml", f'<rss version="2.0"><channel>{"".join(items)}</channel></rss>'),
    )
    poll()
    alerted = {story["url"].rpartition("/")[2]: story["alerted"] for story in stories()}
    assert alerted == {"pointed": True, "last-week": False, "summarised": False, "item?id=4": False}


class Mastodon(FakeMastodon):
    trending, undiscoverable = True, ()

    def _account(self, author):
        return super()._account(author) | {
            "discoverable": author not in self.undiscoverable,
            "noindex": author in self.opted_out,
        }

    def answer(self, request):
        if request.path.rstrip("/") == "/api/v1/trends/links":
            return [{"url": self.trend, "history": [{"day": "1", "uses": "25", "accounts": "20"}]}]
        if request.path.startswith("/api/v1/timelines/tag/news"):
            statuses = [self._status(post) for post in self.visible() if self.trend not in post.links]
            return [status for status in statuses if int(status["id"]) > int(request.query.get("min_id", 0))]
        return super().answer(request)


def test_mastodons_trends_and_tags_and_their_deletions(app, scene, cli, poll, stories, stored, monkeypatch):
    with Mastodon() as server:
        server.trend, server.opted_out = scene.hoax(), {2}
        server.share(server.trend, 3)
        tagged = server.share(scene.article("/bridge"), 3, first_author=5)
        server.undiscoverable = {5}
        server.share(scene.article("/unspread"), 2, first_author=5)
        cli("watch", "add", server.url)
        cli("watch", "add", f"{server.url}/tags/news")
        poll()
        poll()
        trend, report = stories()
        assert (trend["posts"], report["posts"]) == (25, 3)
        assert [sharer["handle"] for sharer in trend["sharers"]] == [f"user{n}@{server.host}" for n in (1, 3)]
        assert [sharer["named"] for sharer in report["sharers"]] == [False, True, True]
        assert "did not opt in" in report["notes"][-1] and "user5" not in stored()

        server.posts.remove(tagged[2])
        monkeypatch.setattr(collected, "LOOK_AGAIN_AFTER", 0)
        with app.app_context():
            collected.mirror_deletions()
    assert len(stories()[1]["sharers"]) == 2 and "user7" not in stored()


def test_a_tags_posts_wait_for_a_clock_that_is_behind(scene, cli, poll, stories):
    with Mastodon() as server:
        server.trend = None
        posts = server.share(scene.article("/bridge"), 3, age=-20 * 86_400)
        cli("watch", "add", f"{server.url}/tags/news")
        poll()
        assert "machine's clock" in cli("watch", "status").stdout
        for post in posts:
            post.at -= 20 * 86_400 + 6 * 3_600
        poll()
    assert stories()[0]["posts"] == 3


def test_a_listed_accounts_links_are_checked_without_spreading(watch, scene, cli, poll, stories):
    scene.bluesky.post(1, time.time() - 9 * 86_400, scene.article("/old"))
    scene.bluesky.post(1, time.time() - 60, scene.article("/polled"))
    cli("watch", "add", "bluesky:user1.test")
    poll()
    scene.stream.post(1, scene.article("/streamed"))
    watch.settle()
    listed = {story["url"].rpartition("/")[2]: authors(story) for story in stories(since="30d")}
    assert listed == {"polled": [1], "streamed": [1]}


def test_topics_and_times_narrow_the_list(watch, scene, cli, stories, client, api):
    scene.spread(scene.article("/1"), [1, 2, 3], at=time.time() - 7_200)
    scene.spread(scene.hoax("/2"), [1, 2, 3])
    watch.settle()

    def listed(**query):
        return [story["url"][-1] for story in stories(**query)]

    assert (listed(), listed(since="1h"), listed(topic="poison")) == (["2", "1"], ["2"], ["2"])
    cli("watch", "add", "repairing bridges")
    assert (listed(), listed(topic=""), listed(topic="bridge poison")) == (["1"], ["2", "1"], [])
    assert "<entry>" not in client.get("/watch/alerts.atom").text
    left_out = api("GET", "watch")["outside_topics"]
    assert left_out["stories"] == 1 and left_out["summary"] in cli("watch", "list").stderr
    assert "such as 30m" in cli("watch", "list", "--since", "soon").stderr


def test_a_filter_finds_acronyms_unfinished_words_and_other_scripts(watch, scene, stories):
    titles = ["NHS weighs new policies", "Café owners who fear the U.N. ruling", "东京发生地震 quake felt"]
    for number, title in enumerate(titles):
        scene.spread(scene.article(f"/{number}", (title, REPORT[1])), [1, 2, 3])
    watch.settle()
    wanted = {
        "NHS": "0",
        "nhs polic": "0",
        "policy": "0",
        "WHO": "",
        "UN": "1",
        "cafe": "1",
        "地震": "2",
        "%": "",
    }
    assert {topic: "".join(story["url"][-1] for story in stories(topic=topic)) for topic in wanted} == wanted
