"""Made-up articles, and loopback sites that serve them well or badly."""

import csv
import random
import threading
import time
from collections import Counter
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

REPORT = (
    "The city council voted on Tuesday to repair the harbour bridge, officials said. The work will begin "
    "in March and is expected to take two years, according to a statement from the transport department. "
    "Residents were told that one lane will stay open. A spokeswoman said that the cost had not changed."
)
RANT = (
    "Wake up! They are hiding the shocking truth about the water, and the media will never tell you. "
    "A secret insider has exposed the whole plot, and the elites are terrified that you will find out. "
    "Share this with everyone you know before they delete it, because the proof is being destroyed."
)


def own_text(seed):
    """A text that is no copy of another, since a label on the shared server also reaches copies."""
    words = REPORT.split()
    return " ".join(random.Random(seed).sample(words, len(words))) + "."


def write_csv(path, rows):
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)
    return path


def read_csv(path):
    with path.open(newline="", encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


class Sites:
    """Each port is a site. A path's first part says how it behaves; /held waits for `release`."""

    def __init__(self, count):
        self.hits = Counter()
        self.release = threading.Event()
        self.mended = False
        self._lock = threading.Lock()
        self._servers = [ThreadingHTTPServer(("127.0.0.1", 0), _Handler) for _ in range(count)]
        for server in self._servers:
            server.sites = self
            server.handle_error = lambda *_: None  # killed clients are expected
            threading.Thread(target=server.serve_forever, args=[1], daemon=True).start()

    def link(self, kind, number):
        return f"http://127.0.0.1:{self._servers[number % len(self._servers)].server_port}/{kind}/{number}"

    def visits(self, link):
        return self.hits["/" + link.split("/", 3)[3]]

    def close(self):
        self.release.set()

        def stop(server):
            server.shutdown()
            server.server_close()

        for server in self._servers:
            threading.Thread(target=stop, args=[server], daemon=True).start()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        sites, (_, kind, number) = self.server.sites, self.path.split("/")
        with sites._lock:
            sites.hits[self.path] += 1
        if kind == "slow":
            time.sleep(1)
        if kind == "held":
            sites.release.wait(12)
        if kind == "loop":
            self._send(302, "", Location=self.path)
        elif kind == "moved":
            self._send(301, "", Location=f"/page/{number}")
        elif kind == "failing" and not sites.mended:
            self._send(500, "")
        elif kind == "huge":
            self._send(200, "many words " * 2_000_000)
        elif kind == "page":
            body = f"<html><article><h1>Story {number}</h1><p>{own_text(number)}</p></article>"
            self._send(200, body, "text/html")
        else:
            self._send(200, f"{own_text(number)} This is story {number}.")

    def _send(self, status, body, content_type="text/plain", **headers):
        self.send_response(status)
        for name, value in {"Content-Type": content_type, **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        with suppress(OSError):
            self.wfile.write(body.encode())

    def log_message(self, *_):
        pass
