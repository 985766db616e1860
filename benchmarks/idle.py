"""What a server and its helper processes cost while left running: python -m benchmarks CORPORA idle."""

from pathlib import Path
from tempfile import TemporaryDirectory
from time import sleep
from typing import Any

import psutil

from benchmarks.processes import megabytes, watching, with_helpers, write_rows
from ml.claims.models.runtime import default_cache_folder
from ml.inputs.decoding import process as decoding
from ml.support import idle
from tests.live import LiveServer, wait_for
from tests.server.web.forwarded import screenshot_of

CHECKS, MESSAGES = 500, 10
MEASURED_SECONDS = 20
_CLAIM = "Bridge number {} over the river was sold to a foreign bank"
_PAGE = "<h1>Weir mended</h1><p>" + "The weir was mended on Tuesday, and the council paid for it. " * 12


def _cpu_seconds(process: psutil.Process) -> float:
    """Helpers that have ended count through their parent's times for its children."""
    return sum(sum(one.cpu_times()[:4]) for one in with_helpers(process))


def _use(server: Any) -> None:
    """Loads the wording model, the claim models and the reader of pictures."""
    server.call("POST", "check", json={"url": "https://example.org/a", "html": _PAGE}).raise_for_status()
    for number in range(MESSAGES):
        message = f"A bank from abroad has bought bridge number {number}"
        server.call("POST", "check", json={"text": message}).raise_for_status()
    job = server.call("POST", "parts?check=true", files={"file": screenshot_of(_CLAIM.format(1))}).json()
    wait_for(lambda: server.call("GET", f"jobs/{job['id']}").json()["state"] == "done")


def run(data: Path) -> dict[str, float]:
    with TemporaryDirectory() as folder:
        server: Any = LiveServer(Path(folder, "home"), {"FACTLIGHT_MODEL_CACHE": str(default_cache_folder())})
        checks = (
            {"claim": _CLAIM.format(n), "rating": "False", "url": f"https://www.snopes.com/fact-check/{n}"}
            for n in range(CHECKS)
        )
        server.run("import", "sources", data / "sources/lin2023", data / "sources/cred1").check_returncode()
        server.run(
            "import", "factchecks", write_rows(Path(folder, "checks.jsonl"), checks)
        ).check_returncode()
        with server:
            process = psutil.Process(server.process.pid)
            figures = {"just started (MB)": megabytes(process)}
            with watching(process.pid) as cost:
                _use(server)
            figures[f"peak over a page, {MESSAGES} messages and a picture (MB)"] = cost.megabytes
            sleep(max(idle.IDLE_SECONDS, decoding.IDLE_SECONDS) + 5)
            before = _cpu_seconds(process)
            sleep(MEASURED_SECONDS)
            figures["idle again (% of a core)"] = 100 * (_cpu_seconds(process) - before) / MEASURED_SECONDS
            figures["idle again (MB)"] = megabytes(process)
            figures["idle again (processes)"] = len(with_helpers(process))
    return figures
