"""32 clients check, look up and label during retraining: python -m benchmarks.soak CORPORA [SECONDS]."""

import random
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic, sleep
from typing import Any

from benchmarks.processes import show
from ml.corpus import Corpus
from ml.urls import valid_url
from tests.live import LiveServer
from tests.postgres import Postgres

CLIENTS = 32


def _client(server: Any, articles: list[dict[str, Any]], seed: int, end: float) -> Counter[int]:
    rng, statuses = random.Random(seed), Counter[int]()
    while monotonic() < end:
        article = rng.choice(articles)
        calls = {
            "check": article,
            "accounts/lookup": {"accounts": [f"x:pu{rng.randrange(100_000):x}" for _ in range(50)]},
            "links/lookup": {"urls": [a["url"] for a in rng.sample(articles, 50)]},
            "labels": {"url": article["url"], "label": article["label"]},
        }
        for path, body in calls.items():
            statuses[server.call("POST", path, json=body).status_code] += 1
        sleep(rng.uniform(0, 2))  # so that retraining gets some of the processor
    return statuses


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
            end, jobs = monotonic() + seconds, set()
            clients = [pool.submit(_client, server, articles, seed, end) for seed in range(CLIENTS)]
            while monotonic() < end:  # joins the running job, or starts the next
                jobs.add(server.call("POST", "admin/retrain").json()["id"])
                sleep(1)
            statuses = sum((client.result() for client in clients), Counter[int]())
            states = Counter(server.call("GET", f"jobs/{job}").json()["state"] for job in jobs)
        return {
            "requests": statuses.total(),
            "replies that are not 2xx": sum(n for status, n in statuses.items() if status >= 300),
            "of those, 5xx": sum(n for status, n in statuses.items() if status >= 500),
            "errors and warnings logged": sum('"level": "info"' not in line for line in server.log.open()),
            "retrainings finished": states["done"],
            "retrainings failed": states["failed"],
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
