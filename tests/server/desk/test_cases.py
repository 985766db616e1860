import json
from concurrent.futures import ThreadPoolExecutor
from time import time

import pytest
from flask import Flask
from hypothesis import given
from hypothesis import strategies as st
from sqlalchemy import text

from server.database.connection import connect, db
from server.database.schema import migrate
from server.desk import expiry, grouping, ranking
from server.settings import Settings
from server.web.security import tokens
from tests.server.desk.examples import OTHER, REWORDED, RULING, RUMOUR, everything_stored

DAY = 24 * 3600


def expire(app, monkeypatch, days):
    with app.app_context(), monkeypatch.context() as patch:
        patch.setattr(expiry, "time", lambda: time() + days * DAY)
        while expiry.expire_some():
            pass


def test_what_arrives_about_one_story_makes_one_case(api, tip, group, queue):
    tip(RUMOUR)
    tip(OTHER)
    api("POST", "feedback", {"text": REWORDED, "label": "fake", "comment": "My aunt sent it"})
    row = {"url": "https://blog.example/water", "title": RUMOUR, "reach": 40}
    [sent] = api("POST", "cases", {"rows": [row]})["cases"]
    api("POST", "cases", {"rows": [row | {"url": "http://www.blog.example/water?utm_source=x", "reach": 90}]})
    group()
    water, cash = queue()
    assert (water["asked"], water["reach"], water["arrival_count"], cash["title"]) == (2, 90, 3, OTHER)
    case = api("GET", f"cases/{sent}")
    assert (case["id"], [a["kind"] for a in case["arrivals"]]) == (water["id"], ["tip", "report", "batch"])
    assert case["arrivals"][1]["comment"] == "My aunt sent it"


@given(st.integers(0, 10**4), st.integers(0, 10**9), st.booleans())
def test_more_askers_more_reach_and_a_stake_each_raise_a_case(asked, reach, stake):
    rank = ranking.rank(asked, reach, stake)
    assert ranking.rank(asked + 1, reach, stake) > rank < ranking.rank(asked, 2 * reach + 1, stake)
    assert ranking.rank(asked, reach, True) > ranking.rank(asked, reach, False)


def test_a_split_stands_and_a_merge_keeps_both_cases_notes(api, tip, group, queue):
    tip(RUMOUR)
    tip(REWORDED)
    group()
    [case] = queue()
    _, second = api("GET", f"cases/{case['id']}")["arrivals"]
    new = api("POST", f"cases/{case['id']}/split", {"arrivals": [second["id"]]})
    tip(REWORDED)
    group()
    assert [(c["id"], c["asked"]) for c in queue()] == [(new["id"], 2), (case["id"], 1)]
    for number in (case["id"], new["id"]):
        api("POST", f"cases/{number}/notes", {"text": f"Rang the board about {number}"})
    merged = api("POST", f"cases/{new['id']}/merge", {"into": case["id"]})
    assert (merged["asked"], sum(event["is_note"] for event in merged["history"])) == (3, 2)
    assert [c["id"] for c in queue(q="RANG the board")] == [api("GET", f"cases/{new['id']}")["id"]]


def test_two_analysts_at_once_lose_nothing(tip, analyst, api):
    tip(RUMOUR)
    callers = {name: analyst(name) for name in ("Ana", "Ben")}

    def work(name):
        for number in range(5):
            callers[name]("POST", "cases/1/notes", {"text": f"{name} {number}"})
        taken = callers[name]("PATCH", "cases/1", {"assignee": name, "expect_assignee": ""})
        ruled = callers[name]("POST", "rulings", RULING | {"case": 1, "claim": f"{RUMOUR} {name}"})
        return taken.status_code, ruled.status_code

    with ThreadPoolExecutor(2) as pool:
        taken, ruled = zip(*pool.map(work, callers), strict=True)
    assert (sorted(taken), sorted(ruled)) == ([200, 409], [201, 409])
    assert sum(event["is_note"] for event in api("GET", "cases/1")["history"]) == 10
    assert len(api("GET", "rulings")["rulings"]) == 1


def test_a_decision_does_not_follow_a_case_into_the_one_that_it_joined(api, tip, analyst):
    tip(RUMOUR)
    tip(OTHER)
    api("POST", "cases/2/merge", {"into": 1})
    ana = analyst("Ana")
    assert ana("PATCH", "cases/2", {"status": "closed"}).status_code == 409
    assert ana("POST", "cases/2/notes", {"text": "Typed meanwhile"}).json["id"] == 1


def test_a_reader_can_read_no_tip_and_no_note(app, api, client, headers_for, tip):
    ticket = tip(OTHER, comment="From my neighbour")
    api("POST", "cases/1/notes", {"text": "Ring the treasury"})
    api("POST", "rulings", RULING | {"case": 1})
    api("PUT", "admin/publishing", {"publisher": "Lowmarket Checks", "feed": True})
    reader, read = headers_for("reader"), set()
    for rule in app.url_map.iter_rules():
        if "GET" in rule.methods and rule.arguments <= {"id", "ticket"}:
            path = rule.build({"id": 1, "ticket": ticket}, append_unknown=False)[1]
            reply = client.get(path, headers=reader)
            read |= {path} if reply.status_code == 200 else set()
            for private in ("cash payments", "neighbour", "treasury"):
                assert private not in reply.text, path
    assert f"/api/v1/tips/{ticket}" in read
    assert not {"/desk", "/api/v1/cases", "/api/v1/cases/1", "/api/v1/review"} & read


def test_an_unanswered_tip_expires_without_a_trace_and_a_report_waits(
    app, api, tip, group, queue, monkeypatch
):
    ticket = tip(RUMOUR)
    api("POST", "feedback", {"text": OTHER})
    group()
    expire(app, monkeypatch, days=29)
    assert len(queue()) == 2
    expire(app, monkeypatch, days=31)
    group()
    assert [case["title"] for case in queue()] == [OTHER]
    assert "Lowmarket" not in everything_stored(app)
    assert app.test_client().get(f"/api/v1/tips/{ticket}").status_code == 404
    with app.app_context():
        assert len(grouping.INDEX.current()) == 1


def test_closing_can_be_taken_back_and_a_new_tip_opens_the_case_again(app, api, tip, answer_to, monkeypatch):
    ticket = tip(RUMOUR)
    api("POST", "feedback", {"text": RUMOUR})
    api("PATCH", "cases/1", {"status": "closed"})
    assert (answer_to(ticket)["state"], api("GET", "review")["feedback"]) == ("closed", [])
    api("PATCH", "cases/1", {"status": "open"})
    expire(app, monkeypatch, days=31)
    assert [report["text"] for report in api("GET", "review")["feedback"]] == [RUMOUR]
    api("PATCH", "cases/1", {"status": "closed"})
    tip(RUMOUR.upper())
    assert api("GET", "cases/1")["status"] == "open"


def test_a_report_keeps_its_text_beside_a_link_until_it_is_rejected(app, api, queue):
    link = {"url": "https://forum.example/t/81", "label": "fake"}
    ids = [api("POST", "feedback", link | {"text": words})["id"] for words in (RUMOUR, OTHER, f" {OTHER}")]
    assert [(r["id"], r["text"]) for r in api("GET", "review")["feedback"]] == [
        (ids[0], RUMOUR),
        (ids[2], OTHER),
    ]
    api("POST", f"review/{ids[0]}/reject")
    assert "Lowmarket" not in everything_stored(app)
    api("POST", f"review/{ids[1]}/accept")
    [case] = queue("closed")
    assert api("GET", f"cases/{case['id']}")["arrivals"][0]["label"] == "fake"


@pytest.mark.parametrize("rows", [[{"text": RUMOUR}, {"text": " "}], [{"text": RUMOUR}, {"url": "ftp://x"}]])
def test_a_bad_row_is_named_and_nothing_is_stored(analyst, queue, rows):
    reply = analyst("Ana")("POST", "cases", {"rows": rows})
    assert (reply.status_code, reply.json["error"]["message"][:6], queue()) == (422, "Row 2:", [])


def test_the_review_queue_of_the_last_release_becomes_cases(make_app):
    settings, old = Settings.load(), Flask("old")
    settings.home.mkdir()
    connect(old, settings)
    sent = [
        ("https://news.test/a", None, None, "waiting"),
        ("https://www.news.test/a", None, None, "waiting"),
        (None, RUMOUR, None, "waiting"),
        (None, None, "x:1", "waiting"),
        ("https://news.test/b", None, None, "rejected"),
    ]
    with old.app_context():
        migrate("0010")
        insert = "INSERT INTO feedback (url, text, account, state, comment, sent_at)"
        for row in sent:
            values = dict(zip("abcd", row, strict=True))
            db.session.execute(text(f"{insert} VALUES (:a, :b, :c, :d, 'See this', 5)"), values)
        db.session.commit()
        db.engine.dispose()
    app = make_app()
    with app.app_context():
        headers = {"Authorization": f"Bearer {tokens.create('analyst', 'Ana')}"}
        grouping.group_some()
    cases, review = (app.test_client().get(f"/api/v1/{p}", headers=headers).json for p in ("cases", "review"))
    assert {(c["title"], c["asked"]) for c in cases["cases"]} == {("https://news.test/a", 2), (RUMOUR, 1)}
    assert [(r["url"], r["text"], r["account"], "waiting") for r in review["feedback"]] == sent[:4]
    assert json.dumps(review).count("See this") == 4
