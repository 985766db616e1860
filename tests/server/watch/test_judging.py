"""What a listed story is accused on, and how it follows the evidence."""

import time
from datetime import UTC, datetime

from ml.schema.results import Result
from server.database.connection import db
from server.database.tables.evidence import StoredReport
from server.evidence.news.status import publish_outlets
from server.store import labels
from server.store.label_words import Words
from server.watch import listing, rejudging
from server.watch.ranking import tier_of
from server.watch.status import watch_status
from tests.ml.claims.samples import lines, row
from tests.ml.text.articles import RANT
from tests.server.reading.articles import page
from tests.server.watch.scene import IS_ARTICLE, LOW_RATED


def test_an_unread_link_is_not_flagged_on_its_sharers_alone(watch, scene, stories, app):
    scene.give_poor_records(range(10))
    scene.spread(scene.site.serve("/hoax", status=404), range(10))
    watch.settle()
    assert [(story["verdict"], story["headline"]) for story in stories()] == [("unclear", "Not sure")]
    with app.app_context():
        assert listing.alerted() == []

    scene.hoax()
    watch.check()
    assert [story["verdict"] for story in stories()] == ["likely_false"]


def test_a_fact_check_reaches_a_listed_story(watch, scene, stories, app, cli, tmp_path):
    def verdict_and_checks_asked_for():
        with app.app_context():
            rejudging.notice_new_evidence()
            waiting = watch_status().waiting
        watch.check()
        return stories()[0]["verdict"], waiting

    scene.spread(url := scene.article("/bridge"), [1, 2, 3])
    watch.settle()
    verdict_and_checks_asked_for()
    assert verdict_and_checks_asked_for() == ("no_warning", 0)

    (path := tmp_path / "checks.jsonl").write_text(lines(row("The bridge will be repaired", pages=[url])))
    assert cli("import", "factchecks", path).exit_code == 0
    assert verdict_and_checks_asked_for() == ("likely_false", 1)


def test_a_well_rated_page_joins_the_news_and_new_reports_reach_listed_stories(watch, scene, app, cli):
    cli("rate", "127.0.0.1", "high")
    dated = f'{IS_ARTICLE}<meta property="article:published_time" content="{datetime.now(UTC).isoformat()}">'
    scene.spread(url := scene.site.serve("/report", page(head=dated)), [1, 2, 3])
    watch.settle()

    def checks_asked_for():
        with app.app_context():
            rejudging.notice_new_reports()
            waiting = watch_status().waiting
        watch.check()
        return waiting

    assert [checks_asked_for(), checks_asked_for()][1] == 0
    with app.app_context():
        assert db.session.scalars(db.select(StoredReport.url)).all() == [url]
        publish_outlets()
        db.session.commit()
    assert checks_asked_for() == 1


def test_deleted_posts_leave_the_badges_on_listed_stories(watch, scene, stories):
    regretted = [scene.stream.post(1, f"https://{LOW_RATED[n % 3]}/{n}") for n in range(9)]
    scene.spread(scene.article("/bridge"), [1, 2, 3])
    watch.settle()
    assert stories()[0]["sharers"][0]["badge"] == "not_credible"
    for post in regretted:
        scene.stream.delete(post)
    watch.settle()
    assert stories()[0]["sharers"][0]["badge"] == "unknown"


def test_what_is_no_article_stays_off_the_list_until_it_is_ruled_false(watch, scene, stories, api):
    def declaring(path, kind):
        return scene.site.serve(
            path, page(RANT[1].split("\n\n"), RANT[0], f'<meta property="og:type" content="{kind}">')
        )

    scene.give_poor_records([1, 2, 3])
    urls = [
        declaring("/v/1", "video.other"),
        declaring("/f/2", "product"),
        declaring("/f/3", "givers:campaign"),
    ]
    for url in (*urls, scene.site.serve("/song", b"PK", content_type="application/zip")):
        scene.spread(url, [1, 2, 3])
    watch.settle()
    assert stories() == []
    api("POST", "labels", {"url": urls[0], "label": "fake"})
    assert [story["url"] for story in stories()] == urls[:1]


def test_what_is_growing_ranks_above_what_was_large(watch, scene, stories, api):
    scene.spread(scene.article("/large"), range(1, 201), at=time.time() - 4 * 3_600)
    watch.settle()
    seen_until = api("GET", "watch")["latest"]
    scene.spread(scene.article("/starting"), range(1, 5))
    watch.settle()
    assert [story["posts"] for story in stories()] == [4, 200]
    new = api("GET", "watch", query_string={"seen_until": seen_until, "only_new": True})
    assert (new["new"], [story["posts"] for story in new["stories"]]) == (1, [4])


def test_an_unreported_claim_with_much_at_stake_ranks_above_ordinary_news():
    ordinary = Result(verdict="no_warning", ground="wording")
    changes = ({"tone": "good"}, {}, {"stake": "health"}, {"verdict": "unclear"})
    tiers = [tier_of(ordinary.model_copy(update=change)) for change in changes]
    assert tiers == sorted(set(tiers))


def test_a_label_reaches_its_sharers_other_stories_and_no_get_writes(watch, scene, stories, cli, stored):
    scene.spread(labelled := scene.hoax(), [1, 2, 3])
    scene.spread(scene.article("/bridge"), [3, 4, 5])
    watch.settle()
    with watch.app.app_context():
        labels.set_label(labelled, Words.given(None, None), "fake", "ann")
        db.session.commit()
    stories()
    before = stored()
    assert stories()[0]["label"] is None and stored() == before
    watch.check()
    hoax, report = stories()
    assert (hoax["label"], report["sharers"][0]["evidence"]["fake_stories"]) == ("fake", 1)
