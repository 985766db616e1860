"""Faults that the real server does not give on demand, from a stand-in on loopback."""

import json
import threading
import time
from contextlib import closing, contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from desktop.batch import format
from desktop.batch.runner import Runner
from desktop.batch.store import Batch
from desktop.remote.connection import Connection, Team
from desktop.remote.local import LocalServer
from ml.schema.parts import Part
from tests.live import wait_for


@contextmanager
def stand_in(tmp_path, answer):
    """`answer(path, body)` gives a call's status, or None to hang up, and its reply."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            health = self.path.endswith("health")
            self.send(*((200, {"version": "1", "role": "reader"}) if health else answer(self.path, None)))

        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            refusal = 403, {"error": {"message": "This needs the analyst role."}}
            self.send(*(refusal if "groups" in self.path else answer(self.path, body)))

        def send(self, status, body):
            if status:
                self.send_response(status)
                self.send_header("Retry-After", "1")
                self.end_headers()
                self.wfile.write(json.dumps(body).encode())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        connection = Connection(LocalServer(tmp_path, tmp_path / "none", [], 0))
        connection.switch(Team(address=f"http://127.0.0.1:{server.server_port}", token="token"))
        yield connection
        server.shutdown()


def finished(tmp_path, articles, answer, platforms=()):
    path = tmp_path / "test.factlight"
    format.create(path, "Test", [Part(article, {}) for article in articles])
    with stand_in(tmp_path, answer) as connection, closing(Batch(path)) as batch:
        if platforms:
            batch.ask_for_sharers(range(len(articles)), platforms)
        runner = Runner(batch, connection)
        wait_for(lambda: not runner.alive)
    assert (
        runner.fault or batch.state.grouping_note == "The rows were not grouped. This needs the analyst role."
    )
    return runner.fault, batch.rows


@pytest.fixture
def run(tmp_path):
    """Runs eight rows; `status_for(texts)` gives each call's status."""

    def run_with(status_for):
        def answer(_, body):
            status = status_for([article["text"] for article in body["articles"]])
            results = [{"verdict": "unclear"} for _ in body["articles"]]
            return status, {"results": results, "error": {"message": f"Refused with {status}."}}

        fault, rows = finished(tmp_path, [{"text": str(number)} for number in range(8)], answer)
        return fault, [row.status for row in rows]

    return run_with


@pytest.mark.parametrize("status", [500, None])
def test_a_row_that_breaks_the_server_fails_alone(run, status):
    outcome = run(lambda texts: status if "5" in texts else 200)
    assert outcome == ("", ["unclear"] * 5 + ["failed"] + ["unclear"] * 2)


def test_a_rate_limit_and_a_restart_are_waited_out(run):
    statuses = iter([429, 503, None, 200])
    assert run(lambda _: next(statuses)) == ("", ["unclear"] * 8)


def test_a_revoked_token_stops_the_run_and_fails_no_row(run):
    assert run(lambda _: 401) == ("Refused with 401.", ["waiting"] * 8)


def test_rows_that_share_a_link_pay_once_and_all_wait_for_its_sharers(tmp_path):
    searches, polls = [], []

    def answer(path, body):
        if "check/batch" in path:
            return 200, {
                "results": [{"sharers": [{"account": "x:1"}] * (len(polls) > 2)}] * len(body["articles"])
            }
        if "accounts/lookup" in path:
            return 200, {"results": [{"account": "x:1"}]}
        if body:
            searches.append(body["url"])
            time.sleep(0.3)  # long enough for the other row to ask too
        else:
            polls.append(path)
        job = {"id": "1", "kind": "collect", "progress": 0, "message": "", "log": []}
        return 200, job | {"state": "done" if len(polls) > 2 else "running", "result": None, "error": None}

    link = "https://shared.example/story"
    fault, rows = finished(tmp_path, [{"url": link, "text": text} for text in "ABC"], answer, ["x"])
    assert (fault, searches, [row.sharers for row in rows]) == ("", [link], [1, 1, 1])
