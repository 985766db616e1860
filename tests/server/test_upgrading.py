"""A data folder that each release really made opens whole, on both engines."""

import json

import psycopg
import pytest
from sqlalchemy import select

from server.database.connection import db
from server.database.tables.accounts import SeenLink
from server.settings import Settings
from server.store.keys import link_key
from tests.examples import beat
from tests.released import RELEASES, stored


@pytest.fixture(params=RELEASES)
def release(request, make_app, database_url):
    """Puts that release's database in place before the app opens it."""
    (home := Settings.load().home).mkdir()
    if database_url:
        with psycopg.connect(database_url) as connection:
            connection.execute(stored(request.param, "sql").decode())
    else:
        (home / "factlight.db").write_bytes(stored(request.param, "db"))
    return request.param


@pytest.fixture
def call(release, client):
    def call(method, path, role="admin", **body):
        headers = {"Authorization": f"Bearer fl_made-up-{role}"}
        return client.open(f"/api/v1/{path}", method=method, json=body or None, headers=headers)

    return call


def test_everything_that_it_stored_is_there(release, call, app):
    assert [call("GET", "health", role).json["role"] for role in ("admin", "analyst")] == ["admin", "analyst"]
    assert call("GET", "health", "reader").status_code == 401  # it was revoked

    verdicts = {
        "news.test/hoax": "likely_false",
        "news.test/sound": "no_warning",
        "news.test/mistake": "not_checked",  # its import was undone
        "news.test/the-moon-is-a-lamp": "likely_false",
        "https://mill.test/bridge-sold-to-a-casino?zq=7": "likely_false",  # these two by a fact-check
        "https://twitter.com/Loud/status/71": "likely_false",
    }
    found = call("POST", "links/lookup", urls=[*verdicts, "rumours.test/a", "site0.test/new"]).json["results"]
    assert [link["verdict"] for link in found[:-2]] == [*verdicts.values()]
    assert found[-2]["source"]["grade"] == "low"
    assert (found[-1]["source"]["fake_stories"], found[-1]["source"]["real_stories"]) == (8, 7)
    [check] = call("POST", "check", text="The harbour bridge was sold to a casino").json["fact_checks"]
    assert (check["publisher"], check["match"], check["date"]) == (
        "Example Desk",
        "repeats_claim",
        "2015-11-25",
    )

    accounts = [f"x:{label}{number}" for label in ("fake", "real") for number in range(30)]
    records = [a["evidence"] for a in call("POST", "accounts/lookup", accounts=accounts).json["results"]]
    assert [sum(r[count] for r in records) for count in ("fake_stories", "real_stories")] == [250, 250]

    [case] = call("GET", "cases").json["cases"]
    [report] = call("GET", f"cases/{case['id']}").json["arrivals"]
    assert (report["url"], report["comment"]) == ("https://news.test/reported", "My aunt sent this")
    assert "I only quoted it" in call("GET", "review").text
    assert call("POST", "labels", url="https://news.test/today", label="fake").status_code == 201

    if release != "0.1.0":  # which had no Watch
        check_watch(call, app)


def check_watch(call, app):
    listing = call("GET", "watch?since=36500d&topic=").json
    [story] = listing["stories"]
    assert (story["id"], story["posts"], story["verdict"]) == (link_key(story["url"]), 4, "likely_false")
    assert (story["tone"], len(story["sharers"])) == ("bad", 4)
    assert [source["value"] for source in listing["status"]["sources"]] == ["water"]
    with app.app_context():
        assert link_key("rumours.test/seen-only-this-once") in db.session.scalars(select(SeenLink.link)).all()


def test_its_retrained_model_serves_again_unasked(release, call, cli, tmp_path):
    checked = cli("check", beat(tmp_path / "unseen", 10, seed=1), "--format", "jsonl").stdout
    results = [json.loads(line) for line in checked.splitlines()]
    listing = call("GET", "admin/models").json
    active, old = listing["versions"][0], listing["versions"][-1]
    assert (listing["active"], listing["notice"]) == (active["name"], None)
    assert old["figures"]["labels"] == {"fake": 52, "real": 51} and old["figures"]["accuracy"] > 0.9
    assert results[0]["model"].endswith(active["name"])
    false, real = ([result["probability"] for result in results[start::2]] for start in (0, 1))
    assert min(false) > max(real)
