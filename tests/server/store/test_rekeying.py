"""Opening a database that the first release wrote. `first_release.json` holds the rows that it stored."""

import json
from base64 import b64decode
from pathlib import Path

import pytest
from flask import Flask
from sqlalchemy import MetaData, func, select

from ml.claims.factchecks.appearances import page_of
from ml.support.errors import InputError
from server.database.cache import publish
from server.database.connection import connect, db
from server.database.schema import migrate
from server.database.tables.accounts import SeenLink
from server.database.tables.articles import Article, Engagement
from server.database.tables.evidence import SiteOverride, StoredCheck
from server.database.tables.labels import LabelEntry
from server.database.tables.watch import WatchLink, WatchPost, WatchStory
from server.settings import Settings
from server.store import imports, rekeying
from server.store.keys import link_key
from tests.examples import SOBER

ROWS = json.loads(Path(__file__).with_name("first_release.json").read_text("utf-8"))
MOON = "https://gossip.example/2026/03/moon-is-hollow"
BRIDGE = "https://daily.example/bridge"


@pytest.fixture
def released(make_app):
    settings, old, tables = Settings.load(), Flask("old"), MetaData()
    settings.home.mkdir()
    connect(old, settings)
    with old.app_context():
        migrate("0005")
        tables.reflect(db.engine)
        for name, rows in ROWS.items():
            decoded = [
                row | {"content": b64decode(row["content"])} if name == "editions" else row for row in rows
            ]
            db.session.execute(tables.tables[name].insert(), decoded)
        # One account also posted both spellings of the bridge story, one post holding the two.
        for article, post in ((5, "8"), (8, "8"), (8, "9")):
            row = {"article_id": article, "account": "x:1", "kind": "post", "post_id": post}
            db.session.execute(tables.tables["engagements"].insert(), row)
        db.session.commit()
        db.session.close()
        db.engine.dispose()


def look_up(app, url):
    return app.test_client().post("/api/v1/links/lookup", json={"urls": [url]}).json["results"][0]


def test_labels_follow_their_stories_and_none_is_lost(released, make_app):
    app = make_app()
    verdicts = [look_up(app, url)["verdict"] for url in (MOON, BRIDGE, f"{BRIDGE}?id=7", f"{BRIDGE}?id=8")]
    assert verdicts == ["likely_false", "no_warning", "likely_false", "not_checked"]
    with app.app_context():
        assert db.session.scalar(select(func.count(LabelEntry.id))) == len(ROWS["labels"])
        bridge = db.session.execute(
            select(Article.id, Article.title).filter_by(story="daily.example/bridge")
        ).one()
        assert bridge.title == "Bridge to close for good"
        assert sorted(db.session.scalars(select(Engagement.post_id).filter_by(article_id=bridge.id))) == [
            "8",
            "9",
        ]
        imports.undo(3)  # the later sheet, which called it true
    assert look_up(app, BRIDGE)["verdict"] == "likely_false"


def test_a_story_under_several_spellings_counts_once(released, make_app):
    app = make_app()
    [account] = app.test_client().post("/api/v1/accounts/lookup", json={"accounts": ["x:1"]}).json["results"]
    assert ROWS["accounts"][0]["fake_stories"] == 3
    assert account["evidence"]["fake_stories"] == 1
    source = look_up(app, "https://gossip.example/another")["source"]
    assert (source["grade"], source["fake_stories"]) == ("low", 1)
    assert look_up(app, "https://facebook.com/a/posts/1")["source"]["fake_stories"] == 0
    assert look_up(app, "https://ann.substack.com/p/another")["source"]["fake_stories"] == 1
    with app.app_context():
        assert db.session.scalar(select(Article.story).filter_by(site="ann.substack.com")) == "tides"


def test_ratings_and_fact_checks_are_still_found(released, make_app):
    app = make_app()
    assert look_up(app, "https://www.threads.net/@rumours/post/1")["source"]["grade"] == "low"
    assert look_up(app, "https://edition.cnn.com/opinions/a")["source"]["grade"] == "mixed"
    assert look_up(app, "https://hive.example/boots?ref=rss")["verdict"] == "likely_false"
    with app.app_context():
        assert db.session.scalars(select(SiteOverride.site)).all() == ["cnn.com/opinions"]
        assert "abcnews.go.com" in db.session.scalars(select(StoredCheck.home)).all()


def test_an_interrupted_run_is_done_again_and_a_finished_one_is_not(released, make_app):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(rekeying.rulings, "refresh", lambda ids: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            make_app()
    assert look_up(make_app(), MOON)["verdict"] == "likely_false"
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(rekeying, "rekey", lambda: 1 / 0)
        make_app()


def test_keys_from_a_newer_version_are_left_alone(app, make_app):
    with app.app_context():
        publish("link_rules", b"999")
        db.session.commit()
    with pytest.raises(InputError, match="newer Factlight"):
        make_app()


def test_an_unknown_blogs_review_stops_deciding_and_labelled_texts_reach_their_copies(released, make_app):
    page, review = "https://paper.example/accused", "https://blog.example/review"
    old = Flask("old")
    connect(old, Settings.load())
    with old.app_context():
        tables = MetaData()
        tables.reflect(db.engine)
        checks, appearances, articles = (tables.tables[n] for n in ("fact_checks", "appearances", "articles"))
        check = {"id": 90, "key": "k", "claim": "A claim", "rating": "False", "url": review, "feed_run": 1}
        accused = {"id": 90, "key": "a", "story": "a", "url": page, "label": "fake", "ground": "fact_check"}
        db.session.execute(checks.insert(), check)
        db.session.execute(appearances.insert(), {"page": page_of(page), "check_key": "k"})
        db.session.execute(articles.insert(), accused)
        db.session.execute(articles.update().filter_by(id=6).values(text=SOBER["text"]))
        db.session.commit()
        db.session.close()
        db.engine.dispose()
    app = make_app()
    assert [check["match"] for check in look_up(app, page)["fact_checks"]] == ["related"]
    with app.app_context():
        assert db.session.get(Article, 90).label is None
    assert app.test_client().post("/api/v1/check", json=SOBER).json["verdict"] == "likely_false"


def test_watchs_links_follow_the_rules_with_their_posts_and_results(app, make_app):
    story, short = "https://mill.example/tap-water-turns-green", "https://bit.ly/a1"
    spellings = {"one": f"{story}?zq=1", "two": f"{story}?zq=2", link_key(short): short}
    counts = {"first_at": 5, "last_at": 9, "posts": 2, "reposts": 1, "full": False, "claimed_until": 0}
    with app.app_context():
        for key, url in spellings.items():
            moved_to = "two" if url == short else None
            db.session.add(WatchLink(key=key, url=url, is_story=key == "two", moved_to=moved_to, **counts))
        db.session.flush()
        for link, account in (("one", "x:1"), ("one", "x:2"), ("two", "x:2"), ("two", "x:3")):
            db.session.add(WatchPost(link=link, account=account, post_id="7", text=""))
        db.session.add(WatchStory(link="two", listed_at=9, read_at_posts=2, words="", result=b"r", page=b"p"))
        db.session.add(SeenLink(account="x:1", post_id="7", link="one", site="", url=spellings["one"]))
        publish("link_rules", b"2")
        db.session.commit()
    with make_app().app_context():
        key = link_key(story)
        links = {link.key: link for link in db.session.scalars(select(WatchLink))}
        assert links.keys() == {key, link_key(short)} and links[link_key(short)].moved_to == key
        assert (links[key].reposts, links[key].is_story, links[key].due_at > 0) == (2, True, True)
        assert sorted(db.session.scalars(select(WatchPost.account).filter_by(link=key))) == [
            "x:1",
            "x:2",
            "x:3",
        ]
        assert db.session.get(WatchStory, key).result == b"r"
        assert db.session.execute(select(SeenLink.link, SeenLink.site)).one() == (key, "mill.example")
