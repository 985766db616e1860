import os
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import psutil
import pytest

from desktop.remote.client import Client, ServerError
from desktop.remote.connection import Connection, Team, team_from
from desktop.remote.local import LocalServer
from tests.desktop.conftest import local_server
from tests.live import wait_for
from tests.server.reading.site import Site


@pytest.fixture
def stranger():
    """Another program on loopback that answers like a server, and notes what it is sent."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            listener.seen.append(f"{self.path} {self.headers}")
            self.send_response(200)
            self.end_headers()
            self.wfile.write(b'{"version": "1", "role": "admin", "local": true, "proof": "0"}')

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as listener:
        listener.seen, listener.address = [], f"http://127.0.0.1:{listener.server_port}"
        threading.Thread(target=listener.serve_forever, args=[0.05], daemon=True).start()
        yield listener
        listener.shutdown()


def test_the_owner_s_token_goes_to_the_owner_s_server_alone(stranger, tmp_path, monkeypatch):
    monkeypatch.setenv("http_proxy", stranger.address)
    monkeypatch.setenv("no_proxy", "")
    local = local_server(tmp_path / "home", stranger.server_port)
    try:
        connection = Connection(local)
        with connection.client() as client:
            assert (client.health().role, client.local) == ("admin", True)
        assert local.port != stranger.server_port

        again = LocalServer(
            local.home, local.home / "owner.token", [sys.executable, "-c", ""], stranger.server_port
        )
        with pytest.raises(ServerError, match="did not start"):
            again.reach()
        connection.switch(Team(address=stranger.address, token="for-the-team"))
    finally:
        local.stop()
    assert local.process.poll() is not None
    assert len(stranger.seen) == 3 and "for-the-team" in stranger.seen[-1]
    assert client.token not in "".join(stranger.seen)
    assert os.name == "nt" or (local.home / "desktop-team.json").stat().st_mode & 0o077 == 0


def test_a_killed_server_takes_its_jobs_with_it(tmp_path, monkeypatch):
    """On Windows, stopping the server kills it outright."""
    local = local_server(tmp_path / "home")
    with Site() as mirror:
        silent = mirror.route("/list.csv", lambda _: mirror.closing.wait())
        for name in ("LIN", "CRED1", "IFFY"):
            monkeypatch.setenv(f"FACTLIGHT_{name}_URL", silent)
        try:
            local.reach().set_up("ratings")
            wait_for(lambda: mirror.asked)
            jobs = psutil.Process(local.process.pid).children()
            local.process.kill()
            assert jobs
            wait_for(lambda: not any(map(is_working, jobs)), seconds=10)
        finally:
            local.stop()
    assert "admin/setup" in (local.home / "server.log").read_text()


def is_working(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_a_netrc_login_is_not_sent_in_place_of_the_token(stranger, tmp_path, monkeypatch):
    (tmp_path / "netrc").write_text("default login ana password made-up\n")
    monkeypatch.setenv("NETRC", str(tmp_path / "netrc"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    Client(stranger.address, "for-the-team").health()
    assert "Authorization: Bearer for-the-team" in stranger.seen[0]


def test_a_running_server_is_used_and_left_running(server, tmp_path):
    local = LocalServer(tmp_path, server.home / "owner.token", [], server.port)
    client = local.reach()
    local.stop()
    assert client.health().role == "admin"


@pytest.mark.parametrize(
    ("typed", "address"),
    [
        ("factlight.example.org", "https://factlight.example.org"),
        (" http://office.example:8765/api/v1/ ", "http://office.example:8765"),
        ("https://example.org/factlight/?x=1", "https://example.org/factlight"),
    ],
)
def test_an_address_is_https_unless_spelled_out(typed, address):
    assert team_from(typed, " token\n") == Team(address=address, token="token")


@pytest.mark.parametrize(
    ("address", "token"), [("", "t"), ("ftp://a.example", "t"), ("a.example", ""), ("a.example", "a\nb")]
)
def test_a_bad_address_or_token_is_refused(address, token):
    with pytest.raises(ValueError, match="Give the"):
        team_from(address, token)
