"""What a server costs while it is left running: python -m benchmarks CORPORA idle."""

from pathlib import Path
from tempfile import TemporaryDirectory
from time import sleep
from typing import Any

import psutil

from ml.research.search_weights import CHECK_THAT, POLITIFACT, posts_of
from server.evidence.factchecks.resting import IDLE_SECONDS
from tests.live import LiveServer

POSTS = 50
MEASURED_SECONDS = 60
_PAGE = "<h1>Weir mended</h1><p>" + "The weir was mended on Tuesday, and the council paid for it. " * 12


def _megabytes(process: psutil.Process) -> float:
    return sum(one.memory_info().rss for one in (process, *process.children(recursive=True))) / 1e6


def run(data: Path) -> dict[str, float]:
    checks = data / CHECK_THAT, data / POLITIFACT
    posts = posts_of(data, "dev")[:POSTS]
    with TemporaryDirectory() as folder:
        server: Any = LiveServer(Path(folder, "home"))
        lists = data / "sources" / "lin2023", data / "sources" / "cred1"
        server.run("import", "sources", *lists).check_returncode()
        server.run("import", "factchecks", *checks).check_returncode()
        with server:
            process = psutil.Process(server.process.pid)
            figures = {"just started (MB)": _megabytes(process)}
            for post in posts:
                server.call("POST", "check", json={"text": post.text}).raise_for_status()
            server.call(
                "POST", "check", json={"url": "https://example.org/a", "html": _PAGE}
            ).raise_for_status()
            figures[f"after {POSTS} posts and a page (MB)"] = _megabytes(process)
            sleep(IDLE_SECONDS + 5)
            before = sum(process.cpu_times()[:2])
            sleep(MEASURED_SECONDS)
            figures["idle again (% of a core)"] = (
                100 * (sum(process.cpu_times()[:2]) - before) / MEASURED_SECONDS
            )
            figures["idle again (MB)"] = _megabytes(process)
    return figures
