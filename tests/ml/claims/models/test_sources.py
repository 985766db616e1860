from hashlib import sha256
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from huggingface_hub import constants

from ml.claims.models import sources
from ml.support.errors import InputError

CONTENT = bytes(range(256)) * 400
FILE = sources.File("maker/model", "0" * 40, "model.safetensors", len(CONTENT), sha256(CONTENT).hexdigest())


class Hub(BaseHTTPRequestHandler):
    """Sends no byte beyond `server.reach`, as a connection that breaks there."""

    def do_GET(self):
        start = int(self.headers.get("Range", "bytes=0-")[6:-1]) if self.server.takes_ranges else 0
        self.server.starts.append(start)
        self.send_response(206 if start else 200)
        self.send_header("Content-Length", len(CONTENT) - start)
        self.end_headers()
        self.wfile.write(self.server.content[start : self.server.reach])

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.content, server.reach, server.takes_ranges, server.starts = CONTENT, None, True, []
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setattr(sources, "_address", lambda file: f"http://127.0.0.1:{server.server_port}/")
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        yield server
        server.shutdown()


@pytest.mark.parametrize("takes_ranges", [True, False])
def test_a_broken_download_carries_on_in_the_next_run(hub, tmp_path, takes_ranges):
    hub.reach, hub.takes_ranges = 30_000, takes_ranges
    with pytest.raises(InputError, match="did not send maker/model"):
        sources.download(FILE, tmp_path, print)
    hub.reach = None
    assert sources.download(FILE, tmp_path, print).read_bytes() == CONTENT
    assert hub.starts[-1] == (30_000 if takes_ranges else 0)


def test_a_damaged_file_is_refused_and_fetched_anew(hub, tmp_path):
    hub.content = CONTENT[::-1]
    with pytest.raises(InputError, match="damaged"):
        sources.download(FILE, tmp_path, print)
    hub.content = CONTENT
    assert sources.download(FILE, tmp_path, print).read_bytes() == CONTENT


def test_a_folder_must_hold_the_pinned_file(tmp_path):
    (tmp_path / FILE.name).write_bytes(CONTENT[::-1])
    with pytest.raises(InputError, match=r"no whole copy of model\.safetensors from maker/model"):
        sources.in_folder(tmp_path, FILE)
    (tmp_path / "any name").mkdir()
    (tmp_path / "any name" / FILE.name).write_bytes(CONTENT)
    assert sources.in_folder(tmp_path, FILE).parent.name == "any name"
