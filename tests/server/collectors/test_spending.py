from concurrent.futures import ThreadPoolExecutor

from server.collectors import bare_tweets, spending
from server.collectors.faults import CapReached
from server.database.connection import db
from server.database.tables.articles import Engagement
from server.store.articles import articles_for_links
from tests.server.collectors.bench import STORY
from tests.server.collectors.jobs import collect, look_up, rows


def test_stops_at_the_cap_keeps_what_it_bought_and_goes_on_next_day(app, client, admin, x, monkeypatch):
    monkeypatch.setenv("FACTLIGHT_X_DAILY_CAP", "0.15")
    x.share(STORY, 200)
    job = collect(app, admin, url=STORY)
    assert "daily cap of $0.15" in job["result"]["summary"]
    assert rows(app, Engagement) == [10]
    state = client.get("/api/v1/collect/platforms").json["platforms"][-1]
    assert state["spent_today"] == x.billed / 1000 <= state["daily_cap"] == 0.15

    monkeypatch.setattr(spending, "_today", lambda: "2999-01-01")
    assert collect(app, admin, url=f"{STORY}-2")["state"] == "done"


def test_the_cap_holds_between_servers_that_share_a_database(make_app):
    def spend(app):
        with app.app_context():
            try:
                spending.Ledger(1.0, {}).reserve(70)
            except CapReached:
                return 0
            return 1

    apps = [make_app(), make_app()]
    with ThreadPoolExecutor(6) as pool:
        assert sum(pool.map(spend, apps * 15)) == 14


def remember(app, *cells):
    with app.app_context():
        ids = articles_for_links([f"{STORY}/{number}" for number in range(len(cells))])
        remembered = bare_tweets.remember(dict(zip(ids, cells, strict=True)))
        db.session.commit()
    return remembered


def test_fills_in_the_first_ten_living_tweets_once(app, cli, x):
    posts = x.share(STORY, 40)
    cell = "\t".join(map(x.post_id, reversed(posts)))
    x.deleted_authors = {1, 3}
    x.fail("/2/users", 503)
    assert remember(app, cell).startswith("40 tweet ids came without")
    assert "Filled in 1 of 1 articles, for about $0.15." in cli("collect", "--tweet-ids").stderr
    with app.app_context():
        assert set(db.session.scalars(db.select(Engagement.post_id))) == {
            x.post_id(p) for p in [posts[1], *posts[3:12]]
        }
    assert look_up(app, "x:7002")["handle"] == "user2"

    remember(app, cell)
    assert "No imported tweet ids" in cli("collect", "--tweet-ids").stderr
    assert x.billed == 150


def test_filling_in_goes_on_where_the_cap_stopped_it(app, cli, x, monkeypatch):
    remember(app, *(" ".join(map(x.post_id, x.share(STORY, 10, first_author=n))) for n in (1, 11, 21)))
    monkeypatch.setenv("FACTLIGHT_X_DAILY_CAP", "0.25")
    assert "Filled in 1 of 3" in cli("collect", "--tweet-ids").stderr
    monkeypatch.setenv("FACTLIGHT_X_DAILY_CAP", "1")
    assert "Filled in 2 of 2" in cli("collect", "--tweet-ids").stderr
    assert (rows(app, Engagement), x.billed) == ([30], 450)


def test_rounded_ids_get_a_message_and_cost_nothing(app, cli, x):
    assert "A spreadsheet has rounded 2 of" in remember(app, "1.23457E+18", "9.37349E+17")
    cli("collect", "--tweet-ids")
    assert x.requests == []
