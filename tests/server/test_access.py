import logging
import re
import stat
import sys

import pytest
from sqlalchemy import select

from server.database.connection import db
from server.database.tables.tokens import Token
from server.logs import JsonLines
from server.web.security import tokens
from server.web.security.access import access_of
from tests.examples import SOBER

LABEL = {"url": "https://news.test/a", "label": "fake"}


def routes(app):
    for rule in app.url_map.iter_rules():
        if rule.endpoint != "static":
            with app.app_context():
                access = access_of(rule.endpoint)
            for method in rule.methods - {"HEAD", "OPTIONS"}:
                yield method, re.sub(r"<[^>]*>", "1", rule.rule), access


def test_every_route_has_a_role_and_refuses_lesser_ones(app, client, headers_for):
    lesser = {"analyst": headers_for("reader"), "admin": headers_for("analyst")}
    for method, path, access in routes(app):
        assert access, f"{method} {path} has no role"
        assert "/admin/" not in path or not path.startswith("/api") or access.role == "admin"
        if access.role in lesser:
            assert client.open(path, method=method).status_code == 401, path
            assert client.open(path, method=method, headers=lesser[access.role]).status_code == 403, path


def test_a_route_without_a_role_is_closed(app, admin):
    app.get("/forgotten")(lambda: "open")
    assert app.test_client().get("/forgotten", headers=admin).status_code == 403


@pytest.mark.parametrize("setting", [{"host": "0.0.0.0"}, {"public_url": "https://factlight.test"}])
def test_off_this_machine_every_call_needs_a_token(make_app, admin, setting):
    app = make_app(**setting)
    for method, path, access in routes(app):
        if access.role != "anyone":
            assert app.test_client().open(path, method=method).status_code == 401, path
    assert app.test_client().get("/api/v1/health", headers=admin).json["role"] == "admin"


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 200),
        ({"Host": "127.0.0.1:8765", "Origin": "http://127.0.0.1:8765"}, 200),
        ({"Origin": "chrome-extension://abc"}, 200),
        ({"Origin": "moz-extension://abc"}, 200),
        ({"Host": "rebound.test:8765"}, 403),
        ({"Host": "localhost.rebound.test"}, 403),
        ({"Origin": "https://other.test"}, 403),
        ({"Origin": "http://localhost:3000"}, 403),
        ({"Origin": "null"}, 403),
        ({"X-Forwarded-For": "203.0.113.9"}, 401),
        ({"Authorization": "Bearer wrong"}, 401),
    ],
)
def test_hosts_origins_and_proxies(client, headers, status):
    assert client.get("/api/v1/health", headers=headers).status_code == status


def test_tokens_are_stored_hashed_and_can_be_revoked(app, client, cli):
    secret = cli("token", "create", "--role", "analyst", "--name", "Ana").stdout.strip()
    headers = {"Authorization": f"Bearer {secret}"}
    assert client.post("/api/v1/labels", json=LABEL, headers=headers).status_code == 201
    with app.app_context():
        assert secret not in str(db.session.execute(select(Token.__table__)).all())
    assert re.search(r"1 +Ana +analyst", cli("token", "list").stdout)
    cli("token", "revoke", "1")
    assert client.post("/api/v1/labels", json=LABEL, headers=headers).status_code == 401


def test_the_sign_in_link_works_once_and_the_session_needs_its_csrf_token(app, client):
    file = app.config["SETTINGS"].owner_token_file
    with app.app_context():
        link = tokens.new_browser_key(tokens.owner(file), "link")
    assert sys.platform == "win32" or stat.S_IMODE(file.stat().st_mode) == 0o600
    assert client.get(f"/sign-in?link={link}").status_code == 303
    assert app.test_client().get(f"/sign-in?link={link}").status_code == 401

    csrf = {"X-CSRF-Token": re.search(r'"csrf-token" content="(\w+)"', client.get("/").text)[1]}
    assert client.post("/api/v1/labels", json=LABEL).status_code == 401
    assert client.post("/api/v1/labels", json=LABEL, headers={"X-CSRF-Token": "wrong"}).status_code == 401
    assert client.post("/api/v1/labels", json=LABEL, headers=csrf).status_code == 201
    client.post("/sign-out", headers=csrf)
    assert client.get("/api/v1/health").json["role"] == "reader"


def test_the_rate_is_limited(make_app):
    client = make_app(requests_per_minute=3).test_client()
    replies = [client.get("/api/v1/health") for _ in range(4)]
    assert [reply.status_code for reply in replies] == [200, 200, 200, 429]
    assert replies[-1].headers["Retry-After"]


def test_logs_hold_no_link_or_text(app, caplog, monkeypatch):
    def broken(rows, *_):
        raise RuntimeError(rows[0].url + rows[0].text)

    monkeypatch.setattr("server.web.api.check.check", broken)
    with caplog.at_level(logging.INFO, "server"):
        reply = app.test_client().post(
            "/api/v1/check?u=private", json=SOBER | {"url": "https://private.test/a"}
        )
    lines = "\n".join(map(JsonLines().format, caplog.records))
    assert reply.json["error"]["status"] == 500
    assert "RuntimeError" in lines
    assert '"route": "/api/v1/check"' in lines
    assert "private" not in lines + reply.text
    assert "harbour" not in lines
