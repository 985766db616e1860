import csv
import io
import json

import pytest
from sqlalchemy import func, select

from ml.schema.inputs import MAX_BATCH, MAX_BODY_BYTES, MAX_TEXT_CHARS
from server.database.connection import Base, db
from tests.examples import SOBER, post, write_corpus


def row_counts():
    return [db.session.scalar(select(func.count()).select_from(t)) for t in Base.metadata.sorted_tables]


def test_a_result_explains_itself_and_nothing_is_stored(app, client):
    with app.app_context():
        before = row_counts()
    body = SOBER | {"id": 4, "url": "https://www.news.test/a", "engagements": [post("9", 0)]}
    result = client.post("/api/v1/check", json=body).json
    assert (result["id"], result["verdict"], result["source"]["site"]) == (4, "no_warning", "news.test")
    assert result["signals"][0]["name"] == "content"
    assert all(s["text"] in SOBER["title"] + SOBER["text"] for s in result["sentences"])
    assert [sharer["badge"] for sharer in result["sharers"]] == ["unknown"]
    with app.app_context():
        assert row_counts() == before


def test_unknown_sharers_change_nothing_on_a_new_install(api):
    shared = SOBER | {"engagements": [post(f"new{n}", n) for n in range(10)]}
    assert api("POST", "check", shared)["probability"] == pytest.approx(
        api("POST", "check", SOBER)["probability"], abs=0.02
    )


def test_track_records_move_the_probability(api, records):
    def shared_by(who, query=""):
        return api("POST", f"check{query}", SOBER | {"engagements": [post(who, 0)]})

    alone = api("POST", "check", SOBER)["probability"]
    assert shared_by("2")["probability"] < alone < shared_by("1")["probability"]
    assert shared_by("1")["sharers"][0]["handle"] == "Rumours"
    assert shared_by("1", "?posts=0")["probability"] == alone


def test_a_stored_story_brings_its_posts_but_is_left_out_of_every_count(api, records):
    result = api("POST", "check", SOBER | {"url": "http://www.fake.test/3?utm_source=x"})
    assert result["sharers"][0]["evidence"]["fake_stories"] == 9
    assert result["source"]["fake_stories"] == 9
    assert "label" not in [signal["name"] for signal in result["signals"]]
    assert (
        api("POST", "links/lookup", {"urls": ["https://fake.test/3"]})["results"][0]["verdict"]
        == "not_checked"
    )


def test_a_label_decides_until_it_is_withdrawn(api):
    article = SOBER | {"url": "https://news.test/a"}
    before = api("POST", "check", article)
    label = api("POST", "labels", {"url": "news.test/a/", "label": "fake"})
    after = api("POST", "check", article)
    assert (after["verdict"], after["signals"][0]["name"]) == ("likely_false", "label")
    links = api("POST", "links/lookup", {"urls": ["http://news.test/a", "no link", "news.test/b"]})["results"]
    assert [(link["verdict"], bool(link["error"])) for link in links] == [
        ("likely_false", False),
        ("not_checked", True),
        ("not_checked", False),
    ]
    api("DELETE", f"labels/{label['id']}")
    assert api("POST", "check", article) == before


def test_a_bad_row_does_not_stop_its_batch(api):
    rows = [SOBER, 5, {"id": "b", "text": ["x"]}, {}, {"id": "\ud800", "text": "Half \ud800 a pair"}, SOBER]
    results = api("POST", "check/batch", {"articles": rows})["results"]
    assert [bool(result["error"]) for result in results] == [False, True, True, True, False, False]
    assert (results[2]["id"], results[2]["error"][:5]) == ("b", "text:")
    assert results[0] == results[-1] == api("POST", "check", SOBER)


BAD_BODIES = {
    "not valid JSON": (400, lambda: "{"),
    "nested too deeply": (400, lambda: "[" * 100_000),
    "too many values": (400, lambda: "[" + "[]," * 1_100_000 + "[]]"),
    "over the limit": (413, lambda: " " * (MAX_BODY_BYTES + 1)),
    "the body": (422, lambda: "[]"),
    "title": (422, lambda: '{"title": 5}'),
    "text": (422, lambda: json.dumps({"text": "a" * (MAX_TEXT_CHARS + 1)})),
    "engagements.0.kind": (422, lambda: '{"engagements": [{"account_id": 1, "kind": "shout"}]}'),
    "Send a url": (422, lambda: "{}"),
    "http and https": (422, lambda: '{"url": "file:///etc/hosts"}'),
}


def test_a_bad_request_is_refused_with_its_cause(client):
    for cause, (status, body) in BAD_BODIES.items():
        error = client.post("/api/v1/check", data=body(), content_type="application/json").json["error"]
        assert (error["status"], cause in error["message"]) == (status, True), error
    too_long = client.post("/api/v1/check/batch", json={"articles": [{}] * (MAX_BATCH + 1)})
    assert f"{MAX_BATCH:,}" in too_long.json["error"]["message"]
    assert client.get("/api/v1/check").json["error"]["code"] == "method_not_allowed"
    assert client.get("/api/v1/nothing").json["error"]["code"] == "not_found"


def test_the_command_gives_the_apis_results_in_each_format(api, cli, tmp_path):
    rows = [SOBER | {"id": "a"}, SOBER | {"id": "b", "title": "=1+1 \x1b[2J"}, {"id": "c", "text": 5}]
    file = tmp_path / "rows.jsonl"
    file.write_text("\n".join(map(json.dumps, rows)))
    printed = [json.loads(line) for line in cli("check", file, "--format", "jsonl").stdout.splitlines()]
    assert printed == api("POST", "check/batch", {"articles": rows})["results"]
    table = list(csv.DictReader(io.StringIO(cli("check", file, "--format", "csv").stdout)))
    assert [row["id"] for row in table] == ["a", "b", "c"]
    assert table[1]["title"].startswith("'=")
    shown = cli("check", file, color=True).stdout.splitlines()
    assert shown[1].startswith("No warning signs")
    assert "\x1b" not in shown[2]


def test_a_corpus_is_checked_without_its_labels_or_the_network(cli, records, tmp_path):
    articles = [
        SOBER | {"id": 1, "label": "nonsense"},
        {"id": 2, "text": []},
        {"id": 3, "url": "https://a.test/x"},
    ]
    folder = write_corpus(tmp_path / "new", articles, [post("1", 0, article_id=1)])
    first, second, third = map(json.loads, cli("check", folder, "--format", "jsonl").stdout.splitlines())
    assert first["sharers"][0]["badge"] == "not_credible"
    assert (second["id"], "line 2" in second["error"]) == (2, True)
    assert (third["verdict"], third["error"]) == ("not_checked", None)


def test_a_missing_file_is_named_before_anything_is_printed(cli, tmp_path):
    (tmp_path / "one.txt").write_text(SOBER["text"])
    result = cli("check", tmp_path / "one.txt", "links.csv")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "There is no file links.csv" in result.stderr
