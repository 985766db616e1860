import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial

import pytest
import requests
from click.testing import CliRunner
from playwright.sync_api import expect

from ml.support.errors import InputError
from server.cli import main
from server.setup.entries.base import FileEntry
from server.web import listening
from tests.server.reading.site import Site
from tests.server.setup.newcomer import Newcomer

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
