from time import time

from server.evidence.downloads import feeds
from server.jobs import queue
from server.jobs.running import run_if_due
from server.jobs.tasks import fetch_evidence
from tests.live import factlight
from tests.ml.sites.samples import IFFY, LIN
from tests.server.evidence.ratings.publisher import look_up

STORY = "https://hoaxes.org/story"


def status(client):
    return {entry["name"]: entry for entry in client.get("/api/v1/sources").json["lists"]}


def test_a_running_server_sees_another_process_import(client, tmp_path, database_url):
    assert look_up(client, STORY)["source"]["grade"] is None
    (tmp_path / "2024-08-01 iffy.txt").write_text(IFFY)
    env = {"FACTLIGHT_DATABASE_URL": database_url}
    done = factlight(tmp_path / "home", "import", "sources", tmp_path / "2024-08-01 iffy.txt", env=env)
    assert done.stdout == "Imported 3 ratings from Iffy Index (2024-08-01).\n"
    rating = {"publisher": "Iffy Index", "date": "2024-08-01", "grade": "low", "score": None}
    assert look_up(client, STORY)["source"]["ratings"] == [rating]
    assert not status(client)["iffy"]["kept_fresh"]


def test_a_broken_or_half_downloaded_list_leaves_the_old_one_in_use(cli, client, publisher):
    assert cli("import", "sources", "lin").exit_code == 0
    damaged = {
        LIN[: LIN.index("rumours")]: "cut short",  # at the end of a row
        LIN[: LIN.index("wordpress.com") + 15]: "cut short",  # inside a score
        LIN[:-12]: "cut short",
        "<html>Bad gateway</html>": "not a list",
        IFFY: "another list",
    }
    for publisher.files["lin"], message in damaged.items():
        assert message in cli("import", "sources", "lin").stderr
    publisher.files["lin"], publisher.cut_short = LIN, {"lin"}
    assert cli("import", "sources", "lin").exit_code == 1
    assert "download was cut short" in status(client)["lin"]["error"]
    assert look_up(client, STORY)["source"]["grade"] == "low"
    assert status(client)["lin"]["sites"] == 10


def test_a_sheet_without_a_last_line_break_may_lose_a_row(cli, client, publisher):
    for rows in (20, 19):
        publisher.files["iffy"] = '"Domain","MBFC Fact"' + "".join(f'\n"a{n}.org","L"' for n in range(rows))
        cli("import", "sources", "iffy")
        assert status(client)["iffy"]["sites"] == rows


def test_a_shorter_list_replaces_the_old_one_when_forced(cli, client, tmp_path):
    cli("import", "sources", "lin")
    (tmp_path / "short.csv").write_text("domain,pc1\nother.org,0.9\n")
    assert "--force" in cli("import", "sources", tmp_path / "short.csv").stderr
    assert cli("import", "sources", tmp_path / "short.csv", "--force").exit_code == 0
    assert look_up(client, STORY)["source"]["grade"] is None


def test_one_failure_does_not_stop_the_rest_or_show_its_query(cli, client, publisher):
    result = cli("import", "sources", f"{publisher.url}/missing?key=secret", f"{publisher.url}/cred1")
    assert result.exit_code == 1
    assert "404" in result.stderr and "secret" not in result.output
    assert look_up(client, "https://jokes.org/a")["verdict"] == "satire"


def test_lists_are_kept_fresh_only_once_the_operator_has_fetched_them(
    app, client, admin, publisher, monkeypatch, cli
):
    def days_pass(days):
        monkeypatch.setattr(feeds, "time", lambda: time() + days * 86_400)
        with app.app_context():
            if wanted := fetch_evidence.wanted():
                run_if_due(queue.submit("fetch_evidence").id)
        return wanted

    assert not days_pass(0) and not publisher.asked
    assert client.post("/api/v1/admin/sources/fetch", json={}).status_code == 401
    job = client.post("/api/v1/admin/sources/fetch", json={}, headers=admin).json
    with app.app_context():
        run_if_due(job["id"])
    assert client.get(f"/api/v1/jobs/{job['id']}", headers=admin).json["state"] == "done"
    assert publisher.asked == ["lin", "cred1"]
    assert not days_pass(6)

    publisher.files["lin"] = LIN + "newcomer.org,0.1\n"
    del publisher.files["cred1"]
    assert days_pass(8)
    assert look_up(client, "https://newcomer.org/a")["source"]["grade"] == "low"
    assert "404" in status(client)["cred1"]["error"]
    assert not days_pass(8.1) and days_pass(9)

    cli("import", "sources", "--stop-refreshing")
    assert not days_pass(30)
