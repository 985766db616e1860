"""A loopback stand-in for the places where the lists are published."""

from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        name = self.path.strip("/").partition("?")[0]
        self.server.asked.append(name)
        body = self.server.files.get(name, "").encode()
        self.send_response(200 if name in self.server.files else 404)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[: len(body) // 2] if name in self.server.cut_short else body)

    def log_message(self, *_):
        pass


@pytest.fixture
def publisher(monkeypatch):
    """Serves `files` by name, at the addresses that Factlight takes for the published ones."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.files, server.cut_short, server.asked = {}, set(), []
        server.url = f"http://127.0.0.1:{server.server_port}"
        for name in ("lin", "cred1", "iffy", "claimreview"):
            monkeypatch.setenv(f"FACTLIGHT_{name.upper()}_URL", f"{server.url}/{name}")
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def look_up(client, url):
    return client.post("/api/v1/links/lookup", json={"urls": [url]}).json["results"][0]
