import pytest
from flask import Flask
from sqlalchemy import select, text

from ml.claims.factchecks.published import Published
from ml.support.errors import InputError
from server.database.connection import connect, db
from server.database.schema import migrate
from server.database.tables.evidence import StoredCheck
from server.evidence.factchecks import following, importing
from server.settings import Settings
from tests.ml.claims.samples import BRIDGE, MOON, PAGE, feed, review, row
from tests.server.evidence.factchecks.test_following import page, rss
from tests.server.evidence.ratings.publisher import look_up

OTHER = "https://hoaxes.org/2024/bridge-casino"


def stored_dates(app):
    with app.app_context():
        return list(db.session.scalars(select(StoredCheck.date).order_by(StoredCheck.id)))


def test_one_date_settles_the_order_of_its_file(app, load):
    assert "ambiguous" not in load(row(date="04/06/2017"), row(id="b", date="12/30/2017")).stdout
    assert stored_dates(app) == ["2017-04-06", "2017-12-30"]


def test_dates_that_cannot_be_read_are_named(app, load):
    outcome = load(row(date="04/06/2017"), row(id="b", date="last spring")).stdout
    assert "Day and month are ambiguous in 1 date: “04/06/2017”" in outcome and "“last spring”" in outcome
    assert stored_dates(app) == ["04/06/2017", "last spring"]


def test_dates_that_the_last_release_stored_are_mended(make_app):
    settings, old = Settings.load(), Flask("old")
    settings.home.mkdir()
    connect(old, settings)
    written = [
        ("A", "30/06/2014"),
        ("A", "02/03/2014"),
        ("B", "02/03/2014"),
        ("B", "May 5, 2020"),
        ("B", None),
    ]
    with old.app_context():
        migrate("0010")
        insert = text("INSERT INTO fact_checks (key, claim, publisher, date) VALUES (:key, 'x', :name, :day)")
        db.session.execute(insert, [{"key": str(n), "name": p, "day": d} for n, (p, d) in enumerate(written)])
        db.session.commit()
        db.session.close()
        db.engine.dispose()
    assert stored_dates(make_app()) == ["2014-06-30", "2014-03-02", "02/03/2014", "2020-05-05", None]


def test_an_unknown_rating_is_named_and_decides_once_it_is_mapped(cli, client, load):
    assert "“Tall Tale”" in load(row(rating="Tall Tale")).stdout
    assert "Tall Tale" in cli("map-rating").stdout and look_up(client, PAGE)["verdict"] == "not_checked"
    assert cli("map-rating", "tall tale!", "false").exit_code == 0
    assert look_up(client, PAGE)["verdict"] == "likely_false"
    assert "Tall Tale" not in load(row(rating="Tall Tale")).stdout
    assert cli("map-rating", "Tall Tale", "--remove").exit_code == 0
    assert look_up(client, PAGE)["verdict"] == "not_checked"


def test_a_number_decides_only_on_its_own_publishers_scale(api, cli, client, load):
    elsewhere = row(BRIDGE, 1, [OTHER], "bridge", url="https://other-desk.org/1", publisher="Other")
    assert "scales run both ways" in load(row(rating=1), elsewhere).stdout
    assert "name the publisher" in cli("map-rating", "1", "false").stderr
    api(
        "PUT", "admin/sources/ratings", {"rating": "1.0", "publisher": "www.checkers.org", "meaning": "false"}
    )
    assert [look_up(client, url)["verdict"] for url in (PAGE, OTHER)] == ["likely_false", "not_checked"]
    unknown = api("GET", "admin/sources/ratings")["unknown"]
    assert unknown == [{"rating": "1", "publisher": "other-desk.org", "checks": 1}]


def test_a_check_has_the_language_of_its_markup_or_else_of_its_words(client, load):
    load(
        row("El alcalde vendió el puente del puerto a un casino"),
        row(BRIDGE, "False", [OTHER], "b", language="cy"),
    )
    assert [look_up(client, url)["fact_checks"][0]["language"] for url in (PAGE, OTHER)] == ["es", "cy"]


def test_an_interrupted_import_is_incomplete_until_it_is_repeated(api, app, cli, publisher):
    def stop_after_storing(done, step):
        if step.startswith("Indexing"):
            raise KeyboardInterrupt

    publisher.files["claimreview"] = feed(review())
    with app.app_context(), pytest.raises(KeyboardInterrupt):
        importing.import_checks("claimreview", stop_after_storing)
    status = api("GET", "sources")["fact_checks"]
    assert (status["count"], status["complete"]) == (1, False)
    cli("import", "factchecks")
    assert api("GET", "sources")["fact_checks"]["complete"]


def test_one_check_is_saved_corrected_and_withdrawn(app, client):
    check = Published(MOON, rating="False", publisher="Our desk", appearances=(PAGE,))
    with app.app_context():
        key = importing.save_check(check)
        assert look_up(client, PAGE)["verdict"] == "likely_false"
        key = importing.save_check(check._replace(claim=BRIDGE, rating="Unproven"), replaces=key)
        assert [shown["claim"] for shown in look_up(client, PAGE)["fact_checks"]] == [BRIDGE]
        importing.withdraw_check(key)
    assert look_up(client, PAGE)["fact_checks"] == []


@pytest.mark.parametrize(
    ("newest", "fault"), [("<p>Our new office</p>", "No fact-check"), (page(MOON, "Bad Info"), "“Bad Info”")]
)
def test_a_feed_whose_pages_decide_nothing_fails_its_probe(app, publisher, newest, fault):
    publisher.files |= {"rss": rss("/newest"), "newest": newest, "older": page(BRIDGE)}
    with app.app_context():
        with pytest.raises(InputError, match=fault):
            following.probe(f"{publisher.url}/rss")
        publisher.files["rss"] = rss("/newest", "/older")
        assert "1 with a known rating" in following.probe(f"{publisher.url}/rss")
