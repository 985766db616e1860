"""Accounts' records from every source, through to badges and verdicts."""

from datetime import UTC, datetime

import pytest
from flask import Flask
from sqlalchemy import MetaData

from ml.schema.inputs import EngagementInput
from server.database.connection import connect, db
from server.database.schema import migrate
from server.settings import Settings
from server.store import rulings, seen_links, tallies
from server.store.accounts import mark_feed_read
from server.store.articles import articles_for_links, save_engagements
from server.store.keys import link_key
from server.store.seen_links import SeenPost
from server.store.stories import labelled_stories
from tests.examples import SOBER, post, write_corpus
from tests.server.reading.site import Site

HOAXES = [
    {"id": n, "url": f"https://hoax.test/{n}", "label": "fake", "published": "2024-05-01"} for n in range(6)
]
LOW = [f"https://low{n % 2}.test/{n}" for n in range(6)]
GOOD = [f"https://good.test/{n}" for n in range(94)]


@pytest.fixture
def rate(cli, tmp_path):
    (tmp_path / "lin.csv").write_text("domain,pc1\nlow0.test,0.1\nlow1.test,0.2\ngood.test,0.9\n")
    return lambda: cli("import", "sources", tmp_path / "lin.csv")


@pytest.fixture
def store(app):
    def store(account, urls, picked=False):
        with app.app_context():
            ids = articles_for_links(urls)
            rulings.refresh(ids)
            save_engagements([(id_, EngagementInput(account_id=account, id=id_)) for id_ in ids], picked)
            db.session.commit()

    return store


@pytest.fixture
def stream(app):
    def stream(account, urls, delay=0, text=""):
        posts = [SeenPost(f"x:{account}", url, 3600 * n + delay, [url], text) for n, url in enumerate(urls)]
        with app.app_context():
            noted = seen_links.note_posts(posts)
            db.session.commit()
        return noted

    return stream


@pytest.fixture
def check(api):
    def check(*accounts, url="https://new.test/a"):
        posts = [post(account, n) for n, account in enumerate(accounts)]
        result = api("POST", "check", SOBER | {"url": url, "engagements": posts})
        return result | {"term": next(s["contribution"] for s in result["signals"] if s["name"] == "sharers")}

    return check


def test_an_import_counts_only_the_posts_that_pass_a_link_on(app, cli, api, account, tmp_path):
    posts = []
    for n in range(6):
        posts += [
            post("follower", 9, "repost", article_id=n, parent_id=f"d{n}"),
            post("debunker", 0, article_id=n, id=f"d{n}", text="FALSE. This is a hoax."),
            post("checker", 1, article_id=n, text="Hm https://www.snopes.com/fact-check/a"),
            post("lister", 2, article_id=n, id="list"),
            post("early", -800 * 24 * 60, article_id=n),
            post("spreader", 3, article_id=n, text="They called this fake news"),
        ]
    cli("import", "corpus", write_corpus(tmp_path / "c", HOAXES, posts))
    for name in ("follower", "debunker", "checker", "lister", "early"):
        assert (account(f"x:{name}")["summary"], account(f"x:{name}")["stories"]) == (
            "No checked stories yet.",
            [],
        ), name
    assert account("x:spreader")["badge"] == "not_credible"
    sharers = api("POST", "check", SOBER | {"url": HOAXES[0]["url"]})["sharers"]
    assert [sharer["account"] for sharer in sharers] == ["x:spreader"]
    with app.app_context():
        assert {e.account for story in labelled_stories() for e in story.engagements} == {"x:spreader"}


def test_a_debunker_sent_with_a_check_is_no_sharer(api):
    posts = [post("1", 0, text="This is fake."), post("2", 1, text="Wow")]
    sharers = api("POST", "check", SOBER | {"engagements": posts})["sharers"]
    assert [sharer["account"] for sharer in sharers] == ["x:2"]


def test_searched_links_count_against_nobody_until_their_own_posts_are_read(app, rate, store, account, check):
    rate()
    for name in ("honest", "spreader"):
        store(name, LOW, picked=True)
    assert (account("x:honest")["badge"], check("honest", "spreader")["term"]) == ("unknown", 0)
    store("honest", GOOD)
    with app.app_context():
        mark_feed_read("x:honest")
        mark_feed_read("x:spreader")
        db.session.commit()
        tallies.recount()
    assert account("x:honest")["summary"] == "6 of 100 rated links went to low-rated sites."
    assert (account("x:honest")["badge"], account("x:spreader")["badge"]) == ("credible", "not_credible")


def test_stored_and_streamed_links_weigh_alike_when_ratings_come_afterwards(
    rate, store, stream, account, check
):
    store("stored", LOW)
    stream("streamed", LOW)
    store("both", LOW[:4])
    stream("both", LOW)
    assert check("stored", "streamed")["term"] == 0
    rate()
    assert check("stored")["term"] == check("streamed")["term"] == check("both")["term"] > 0
    for name in ("stored", "streamed", "both"):
        record = account(f"x:{name}")
        assert (record["badge"], record["evidence"]["rated_links"]) == ("not_credible", 6)
        assert sorted(story["url"] for story in record["stories"]) == sorted(LOW)


def test_a_story_and_its_site_are_left_out(rate, stream, check):
    rate()
    stream("1", LOW[::2])
    assert check("1")["term"] > 0
    own = check("1", url=f"{LOW[0]}?utm_source=x")
    assert (own["term"], own["sharers"][0]["evidence"]["rated_links"]) == (0, 2)


def test_a_label_reaches_streamed_links_and_a_verdict_does_not(api, rate, stream, account, check):
    rate()
    stream("1", LOW)
    before, term = account("x:1"), check("1")["term"]
    check("1", url=LOW[0])
    assert account("x:1") == before
    api("POST", "labels", {"url": LOW[0], "label": "fake"})
    assert account("x:1")["summary"].startswith("Shared 1 false story of 1 checked. 5 of 5")
    assert check("1")["term"] > term


def test_accounts_in_step_are_shown_so_and_count_once(rate, stream, check):
    rate()
    for name, delay in (("a", 0), ("b", 2), ("c", 900)):
        stream(name, LOW, delay)
    result = check("a", "b", "c")
    assert [sharer["acts_with"] for sharer in result["sharers"]] == [["x:b"], ["x:a"], []]
    assert check("a")["term"] < check("a", "c")["term"] == result["term"]


def test_a_stream_keeps_only_shares_of_rated_sites_and_forgets_on_demand(app, api, rate, stream, account):
    rate()
    assert stream("1", ["https://unrated.test/a", "https://youtube.com/watch?v=1", "no link"]) == 0
    assert stream("1", LOW, text="This is a hoax") == 0
    assert [stream(name, LOW) for name in "1234"] == [6] * 4
    api("DELETE", "admin/accounts?account=x:4")
    assert stream("4", LOW) == 0
    api("POST", f"review/{api('POST', 'feedback', {'account': 'x:3'})['id']}/accept")
    with app.app_context():
        seen_links.forget_posts([("x:1", LOW[0]), ("x:9", "never kept")])
        seen_links.forget_accounts(["x:2"])
        db.session.commit()
    assert [account(f"x:{name}")["evidence"]["rated_links"] for name in "1234"] == [5, 0, 0, 0]
    assert account("x:3")["summary"] == "This badge was withdrawn after a dispute."


def test_trimming_forgets_the_oldest_links(app, rate, stream, account):
    rate()
    stream("1", LOW)
    with app.app_context():
        assert seen_links.trim(10**9, before=3600) == 1
        assert seen_links.trim(3 * seen_links.ROW_BYTES) == 2
        assert (seen_links.trim(3 * seen_links.ROW_BYTES), seen_links.bytes_used()) == (
            0,
            3 * seen_links.ROW_BYTES,
        )
        db.session.commit()
    assert [story["url"] for story in account("x:1")["stories"]] == LOW[:2:-1]


def test_a_link_that_cannot_be_read_is_not_checked_for_having_unknown_sharers(api):
    with Site() as site:
        url = site.serve("/down", "Try later", status=503)
        result = api("POST", "check", {"url": url, "engagements": [post("1", 0), post("2", 1)]})
    assert (result["verdict"], result["probability"], "503" in result["reason"]) == (
        "not_checked",
        None,
        True,
    )


def test_an_upgrade_clears_those_whom_the_first_release_accused(make_app):
    now = datetime(2024, 5, 1, tzinfo=UTC).timestamp()
    names = ["debunker", "follower", "lister", "early", "searched", "fed", "spreader"]
    rows = {name: [] for name in ("articles", "labels", "engagements", "collected_posts")}
    for n, hoax in enumerate(HOAXES, 1):
        link = link_key(hoax["url"])
        rows["articles"].append(
            hoax | {"id": n, "key": link, "link": link, "story": link, "ground": "analyst"}
        )
        rows["labels"].append({"id": n, "article_id": n, "label": "fake", "set_by": "Ana", "set_at": 5})
        unusual = {
            "debunker": {"text": "This is a hoax.", "post_id": f"d{n}"},
            "follower": {"kind": "repost", "parent_id": f"d{n}"},
            "lister": {"post_id": "list"},
            "early": {"created_at": 1e9, "post_id": ""},
        }
        usual = {"article_id": n, "kind": "post", "post_id": str(n), "created_at": now}
        rows["engagements"] += [usual | {"account": f"x:{name}"} | unusual.get(name, {}) for name in names]
        collected = {"post_id": str(n), "platform": "x", "locator": str(n)}
        rows["collected_posts"] += [
            collected | {"account": "x:searched", "checked_at": n},
            collected | {"account": "x:fed", "checked_at": 6},
        ]
    accounts = [{"key": f"x:{name}", "stale": False, "fake_stories": 6} for name in names]
    handles = [{"alias": f"x:{name}", "account": f"x:{name}", "seen_at": 6} for name in names]

    settings, old, tables = Settings.load(), Flask("old"), MetaData()
    settings.home.mkdir()
    connect(old, settings)
    with old.app_context():
        migrate("0005")
        tables.reflect(db.engine)
        for name, table_rows in ({"accounts": accounts, "handles": handles} | rows).items():
            for row in table_rows:
                db.session.execute(tables.tables[name].insert(), row)
        db.session.commit()
        db.engine.dispose()

    asked = {"accounts": [f"x:{name}" for name in names]}
    results = make_app().test_client().post("/api/v1/accounts/lookup", json=asked).json["results"]
    assert [r["account"] for r in results if r["badge"] == "not_credible"] == ["x:fed", "x:spreader"]
