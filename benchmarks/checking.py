"""Checking real articles through the command line and over HTTP, explanations included."""

import sys
from pathlib import Path
from statistics import quantiles
from tempfile import TemporaryDirectory
from time import perf_counter

from benchmarks.articles import sample
from benchmarks.processes import factlight, show, watching, write_rows
from server.database.connection import chunks
from tests.live import LiveServer

ARTICLES = 2_000


def measure(data: Path, home: Path) -> dict[str, float]:
    articles = sample(data, ARTICLES)
    one = write_rows(home.parent / "one.jsonl", articles[:1])
    factlight(home, "check", one)  # makes the home
    first = factlight(home, "check", one)
    batch = factlight(home, "check", write_rows(home.parent / "all.jsonl", articles), "--format", "jsonl")
    assert len(batch.rows()) == ARTICLES
    with LiveServer(home) as server:
        with watching(server.process.pid) as served:
            for chunk in chunks(articles, 500):
                server.call("POST", "check/batch", json={"articles": chunk}).raise_for_status()
        seconds = []
        for article in articles[:300]:
            started = perf_counter()
            server.call("POST", "check", json=article).raise_for_status()
            seconds.append(perf_counter() - started)
    return {
        "command line, whole process (articles a second)": ARTICLES / batch.seconds,
        "command line, peak memory (MB)": batch.megabytes,
        "HTTP batch (articles a second)": ARTICLES / served.seconds,
        "one article, 95th percentile (ms)": 1000 * quantiles(seconds, n=20)[-1],
        "start to first verdict (s)": first.seconds,
        "server's peak memory (MB)": served.megabytes,
    }


def run(data: Path) -> dict[str, float]:
    with TemporaryDirectory() as scratch:
        return measure(data, Path(scratch, "home"))


if __name__ == "__main__":
    show(run(Path(sys.argv[1])))
