import re
import stat
import sys
import webbrowser
from html import unescape
from queue import Queue

import pytest

from tests.server.reading.site import Site

BASE = "http://127.0.0.1:4321"


@pytest.fixture
def opened(monkeypatch):
    """What the owner's browser is asked to open."""
    addresses = Queue()
    monkeypatch.setenv("BROWSER", "unused")
    monkeypatch.setattr(webbrowser, "open", addresses.put)
    return addresses


def test_only_the_owners_browser_gets_the_link(app, opened):
    stranger, owner = app.test_client(), app.test_client()
    asked = stranger.post(
        "/sign-in/owner?next=/admin/evidence", base_url=BASE, headers={"Host": "localhost:9"}
    )
    assert (asked.status_code, asked.data, asked.headers.get("Set-Cookie")) == (204, b"", None)
    assert stranger.get("/api/v1/admin/tokens", base_url=BASE).status_code == 401

    file = app.config["SETTINGS"].home / "sign-in.html"
    assert opened.get(timeout=30) == file.as_uri()
    assert sys.platform == "win32" or stat.S_IMODE(file.stat().st_mode) == 0o600
    link = unescape(re.search('href="(.+?)"', file.read_text())[1])
    assert link.startswith(f"{BASE}/sign-in?link=")
    assert owner.get(link).location == "/admin/evidence"
    assert owner.get("/api/v1/admin/tokens", base_url=BASE).status_code == 200
    assert stranger.get(link).status_code == 401


@pytest.mark.parametrize("headers", [{"Origin": "https://page.test"}, {"X-Forwarded-For": "192.0.2.1"}])
def test_no_web_page_or_proxy_can_ask(client, opened, headers):
    assert (client.post("/sign-in/owner", headers=headers).status_code, opened.empty()) == (403, True)


def test_the_command_prints_a_fresh_link(cli, client):
    link = cli("sign-in", "--port", 4321).stdout.strip()
    assert client.get(link).location == "/admin"
    assert client.get(link).location == "/admin"  # spent, but this browser is signed in


def test_without_a_screen_the_page_says_what_to_run(client, monkeypatch):
    monkeypatch.setattr("server.web.security.owner.has_screen", lambda: False)
    asked = client.post("/sign-in/owner?next=/setup", headers={"Accept": "text/html"})
    assert (asked.status_code, "factlight sign-in" in asked.text) == (200, True)
    assert "Continue as the owner" not in asked.text and 'href="/setup">go on' in asked.text


def test_the_link_names_the_port_of_the_running_server_and_of_no_other_program(live_server):
    assert live_server.run("sign-in").stdout.startswith(f"{live_server.url}/sign-in?link=")
    live_server.stop()
    with Site() as other:
        other.serve("/api/v1/health", '{"version": "0.2.0", "model": "m", "proof": null}')
        (live_server.home / "server.port").write_text(other.url.rpartition(":")[2])
        live_server.env["FACTLIGHT_PORT"] = str(live_server.port)
        printed = live_server.run("sign-in")
    assert printed.stdout.startswith(live_server.url) and "not running" in printed.stderr


@pytest.mark.parametrize("page", ["//page.test", "/\\page.test", "https://page.test", "/\t/page.test"])
def test_signing_in_leads_to_no_other_site(client, admin, page):
    token = admin["Authorization"].split()[1]
    assert client.post("/sign-in", query_string={"next": page}, data={"token": token}).location == "/"


def test_the_only_admin_token_stays(client, admin, headers_for):
    assert "only admin" in client.delete("/api/v1/admin/tokens/1", headers=admin).json["error"]["message"]
    headers_for("admin")
    assert client.delete("/api/v1/admin/tokens/1", headers=admin).status_code == 204
