"""Faults that the real server does not give on demand, from a stand-in on loopback."""

import json
import threading
from contextlib import closing
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from desktop.batch import format
from desktop.batch.runner import Runner
from desktop.batch.store import Batch
from desktop.remote.connection import Connection, Team
from desktop.remote.local import LocalServer
from ml.tables import InputRow
from tests.live import wait_for


@pytest.fixture
def run(tmp_path):
    """Runs eight rows; `status_for(texts)` gives each call's status, or None to hang up."""

    def run_with(status_for):
        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                self.send(200, {"version": "1", "role": "reader"})

            def do_POST(self):
                articles = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["articles"]
                results = [{"verdict": "unclear"} for _ in articles]
                if status := status_for([article["text"] for article in articles]):
                    self.send(status, {"results": results, "error": {"message": f"Refused with {status}."}})

            def send(self, status, body):
                self.send_response(status)
                self.send_header("Retry-After", "1")
                self.end_headers()
                self.wfile.write(json.dumps(body).encode())

            def log_message(self, *_):
                pass

        path = tmp_path / "test.factlight"
        format.create(path, "Test", [InputRow({"text": str(number)}, {}) for number in range(8)])
        with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server, closing(Batch(path)) as batch:
            threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
            connection = Connection(LocalServer(tmp_path, tmp_path / "none", [], 0))
            connection.switch(Team(address=f"http://127.0.0.1:{server.server_port}", token="token"))
            runner = Runner(batch, connection)
            wait_for(lambda: not runner.alive)
            server.shutdown()
        return runner.fault, [row.status for row in batch.rows]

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
