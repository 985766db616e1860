import json
import re
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from itertools import count

import pytest
import requests
from click.testing import CliRunner
from huggingface_hub import constants as hub
from playwright.sync_api import expect

from ml.support.errors import InputError
from server.cli import main
from server.jobs.running import RunningJob, Stopped
from server.setup.entries.base import FileEntry
from server.web import listening
from tests.server.reading.site import Site
from tests.server.setup.newcomer import CHECK, Newcomer

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="would change the developer's own login")


@pytest.fixture
def newcomer(tmp_path):
    with Site() as site:
        yield Newcomer(tmp_path, site)


def written(folder):
    return {p: p.stat().st_mtime_ns for p in folder.rglob("*") if p.is_file() and ".db" not in p.name}


@on_linux
def test_setting_up_once_lasts_through_a_login(newcomer, browser_page):
    failed = newcomer.run("setup", "--yes", FACTLIGHT_CRED1_URL=newcomer.env["FACTLIGHT_CRED1_URL"] + "-gone")
    assert (failed.returncode, "--only ratings" in failed.stderr) == (1, True)
    assert "CRED-1" in failed.stdout
    assert newcomer.login_entry.exists()  # the later steps went on
    assert newcomer.run("setup", "--yes").returncode == 0
    before = written(newcomer.user)
    assert newcomer.run("setup", "--yes").stdout.count("set up already") == 4
    assert written(newcomer.user) == before

    with newcomer.logged_in():
        status = requests.get(f"{newcomer.url}/api/v1/setup").json()
        assert [step["name"] for step in status["steps"] if step["missing"]] == ["extension"]
        browser_page.goto(f"{newcomer.url}/setup")
        expect(browser_page.locator("#extension")).to_contain_text(str(newcomer.home))
        greeted = requests.post(f"{newcomer.url}/api/v1/setup/extension", json={"version": "0.0.9"}).json()
        assert "Reload" in greeted["upgrade"]
        expect(browser_page.locator("#extension .pill")).to_have_text("Connected", timeout=30_000)
    assert "/api/v1/setup" in (newcomer.home / "server.log").read_text()

    assert newcomer.run("setup", "--remove").returncode == 0
    assert list(newcomer.user.rglob("*.desktop")) == []
    assert (newcomer.home / "factlight.db").exists()


@on_linux
def test_nothing_is_done_unasked(newcomer):
    declined = newcomer.run("setup", "--only", "autostart", "--only", "ratings", input="n\nn\n")
    assert (declined.returncode, declined.stdout.count("Left off")) == (0, 2)
    assert not newcomer.login_entry.exists()


@on_linux
def test_a_server_that_the_login_entry_starts_is_waited_for(newcomer, monkeypatch):
    for name, value in newcomer.env.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr(FileEntry, "starts_at_once", True)
    with ExitStack() as stack:
        start = partial(socket.create_server, ("127.0.0.1", newcomer.port))
        monkeypatch.setattr("server.cli.setup.sleep", lambda _: stack.enter_context(start()))
        said = CliRunner().invoke(main, ["setup", "--yes", "--only=autostart"]).output
        assert listening.answers(newcomer.port)
    assert "will not see this terminal's FACTLIGHT_BACKLINKS_URL" in said


def fact_checks_step(client):
    return next(step for step in client.get("/api/v1/setup").json["steps"] if step["name"] == "factchecks")


@pytest.fixture
def feed(monkeypatch):
    checks = [
        CHECK | {"url": f"{CHECK['url']}{n}", "claimReviewed": f"Bridge {n} is cheese"} for n in range(4)
    ]
    with Site() as site:
        content = json.dumps({"dataFeedElement": [{"item": checks}]})
        monkeypatch.setenv("FACTLIGHT_CLAIMREVIEW_URL", site.serve("/feed", content))
        yield


def test_fact_checks_without_their_models_are_not_done(feed, make_app, monkeypatch, tmp_path):
    monkeypatch.setenv("FACTLIGHT_MODEL_CACHE", str(tmp_path / "models"))
    monkeypatch.setattr(hub, "HF_HUB_OFFLINE", True)
    monkeypatch.setattr(hub, "HF_HUB_CACHE", str(tmp_path / "hub"))
    client = make_app().test_client()
    ended = CliRunner().invoke(main, ["setup", "--yes", "--only", "factchecks"])
    assert (ended.exit_code, "Imported 4 fact-checks" in ended.output) == (1, True)
    assert re.search(r"Fact-checks\nDownloads [\d,]+ MB of models", ended.output)
    step = fact_checks_step(client)
    assert (step["done"], "only word for word" in step["missing"]) == (False, True)
    assert "feed" not in step["about"]  # trying again does not fetch that again


def test_an_import_that_stopped_part_way_is_not_done(feed, cli, client, monkeypatch):
    batches = count(1)

    def report_until_the_second_batch(job, fraction=None, message=None):
        if message == "Storing" and next(batches) == 2:
            raise Stopped

    with monkeypatch.context() as patch:
        patch.setattr("server.evidence.factchecks.importing.BATCH", 2)
        patch.setattr(RunningJob, "progress", report_until_the_second_batch)
        assert cli("setup", "--yes", "--only", "factchecks").exit_code == 1
    assert "has not finished" in fact_checks_step(client)["missing"]
    assert cli("setup", "--yes", "--only", "factchecks").exit_code == 0
    assert fact_checks_step(client)["done"]


def test_a_teams_own_ruling_is_no_import(cli, client):
    assert (
        cli("rulings", "add", "The weir was sold", "--rating", "false", "--why", "It was not.").exit_code == 0
    )
    assert "No fact-checks" in fact_checks_step(client)["missing"]


def test_the_voice_step_is_optional_and_says_why_it_failed(cli):
    assert "Left off" in cli("setup", "--only", "voice", input="n\n").output
    ended = cli("setup", "--yes", "--only", "voice")
    assert (ended.exit_code, "FACTLIGHT_MODEL_CACHE is off" in ended.output) == (1, True)


def test_a_reader_cannot_set_up_and_a_team_has_no_login_step(make_app, client):
    assert client.post("/api/v1/admin/setup/ratings").status_code == 401
    from server.setup.status import setup_status

    with make_app().app_context():
        assert "autostart" not in [step.name for step in setup_status(local=False).steps]


def test_a_busy_port_is_refused_or_waited_for(monkeypatch):
    monkeypatch.setattr(listening, "_RETRY_SECONDS", 0.05)
    with ThreadPoolExecutor(1) as beside:
        with socket.create_server(("127.0.0.1", 0)) as other:
            port = other.getsockname()[1]
            with pytest.raises(InputError, match="Cannot listen"):
                listening.listen("127.0.0.1", port)
            waiting = beside.submit(listening.listen, "127.0.0.1", port, wait=True)
        with waiting.result(30) as taken:
            assert taken.getsockname()[1] == port
