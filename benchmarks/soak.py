"""32 clients check, look up and label during retraining: python -m benchmarks.soak CORPORA [SECONDS]."""

import json
import random
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic, sleep
from typing import Any

import requests

from benchmarks.processes import show
from ml.corpora.folder import Corpus
from ml.inputs.urls import valid_url
from tests.live import LiveServer
from tests.postgres import Postgres

CLIENTS = 32
NO_REPLY = 0
Replies = Counter[tuple[str, int]]  # by path and status


def _call(server: Any, replies: Replies, path: str, body: object = None) -> Any:
    """The reply's JSON if the call succeeded."""
    try:
        reply = server.call("POST", path, json=body)
    except requests.RequestException:
        replies[path, NO_REPLY] += 1
        return None
    replies[path, reply.status_code] += 1
    return reply.json() if reply.ok else None


def _client(server: Any, articles: list[dict[str, Any]], seed: int, end: float) -> Replies:
    rng, replies = random.Random(seed), Replies()
    while monotonic() < end:
        article = rng.choice(articles)
        calls = {
            "check": article,
            "accounts/lookup": {"accounts": [f"x:pu{rng.randrange(100_000):x}" for _ in range(50)]},
            "links/lookup": {"urls": [a["url"] for a in rng.sample(articles, 50)]},
            "labels": {"url": article["url"], "label": article["label"]},
        }
        for path, body in calls.items():
            _call(server, replies, path, body)
        sleep(rng.uniform(0, 2))  # so that retraining gets some of the processor
    return replies


def _logged_faults(log: Path) -> Counter[str]:
    """The log holds no message, so a locked database shows as an OperationalError."""
    faults = Counter[str]()
    for line in log.read_text(encoding="utf-8").splitlines():
        entry = json.loads(line) if line.startswith("{") else {"level": "stray", "event": line[:80]}
        if entry["level"] != "info":
            faults[f"{entry['event']} {entry.get('exception', '')}".strip()] += 1
    return faults


def _soak(data: Path, database_url: str, seconds: float) -> dict[str, float]:
    corpus = Corpus(data / "politifact")
    articles = [
        a.model_dump(include={"url", "title", "text", "label"})
        for a in corpus.articles()
        if valid_url(a.url) and a.text
    ]
    with TemporaryDirectory() as scratch:
        server = LiveServer(Path(scratch, "home"), {"FACTLIGHT_DATABASE_URL": database_url})
        server.run("import", "corpus", corpus.folder).check_returncode()
        with server, ThreadPoolExecutor(CLIENTS) as pool:
            end, jobs, replies = monotonic() + seconds, set(), Replies()
            clients = [pool.submit(_client, server, articles, seed, end) for seed in range(CLIENTS)]
            while monotonic() < end:
                if job := _call(
                    server, replies, "admin/retrain"
                ):  # joins the running job, or starts the next
                    jobs.add(job["id"])
                sleep(1)
            replies = sum((client.result() for client in clients), replies)
            states = Counter(server.call("GET", f"jobs/{job}").json()["state"] for job in jobs)
        logged = _logged_faults(server.log)
    failed = {(path, status): n for (path, status), n in replies.items() if not 200 <= status < 300}
    return {
        "requests": replies.total(),
        "replies that are not 2xx": sum(failed.values()),
        "of those, 5xx or none": sum(n for (_, status), n in failed.items() if status // 100 in (0, 5)),
        **{f"of those, {status or 'none'} from {path}": n for (path, status), n in failed.items()},
        "errors and warnings logged": logged.total(),
        **{f"of those, {fault}": n for fault, n in logged.items()},
        **{f"retrainings {state}": states[state] for state in ("done", "failed", "running")},
    }


def run(data: Path, seconds: float = 300) -> dict[str, float]:
    with Postgres() as postgres:
        engines = {"SQLite": "", "Postgres": postgres.new_database()}
        return {
            f"{engine}: {k}": v
            for engine, url in engines.items()
            for k, v in _soak(data, url, seconds).items()
        }


if __name__ == "__main__":
    show(run(Path(sys.argv[1]), *map(float, sys.argv[2:])))
