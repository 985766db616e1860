import pytest

from server.desk import grouping
from server.web.security import tokens


@pytest.fixture
def group(app):
    """Does what the worker does after something arrives."""

    def run():
        with app.app_context():
            while grouping.group_some():
                pass

    return run


@pytest.fixture
def tip(client):
    def send(text=None, **more):
        reply = client.post("/api/v1/tips", json={"text": text, **more})
        assert reply.status_code == 201, reply.text
        return reply.json["ticket"]

    return send


@pytest.fixture
def answer_to(client):
    return lambda ticket: client.get(f"/api/v1/tips/{ticket}").json


@pytest.fixture
def queue(api):
    return lambda view="open", q="": api("GET", "cases", query_string={"view": view, "q": q})["cases"]


@pytest.fixture
def analyst(app, client):
    """`analyst("Ana")` calls the API with her token, and returns the raw reply."""

    def named(name):
        with app.app_context():
            headers = {"Authorization": f"Bearer {tokens.create('analyst', name)}"}
        return lambda method, path, body=None: client.open(
            f"/api/v1/{path}", method=method, json=body, headers=headers
        )

    return named
