"""Checking with all evidence loaded, through each interface, beside the peer in the same run.

python -m benchmarks.loaded CORPORA [FOLDER]

The data folder has two rating lists, 24,807 fact-checks, 10,000 news reports, four fifths of GossipCop and a
model retrained on them. It is built in FOLDER, where a later run finds it.
"""

import random
import sys
from datetime import UTC, datetime, timedelta
from pathlib import Path
from statistics import quantiles
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any

import orjson

from benchmarks import peer
from benchmarks.processes import Cost, show, timed, watching, write_rows
from benchmarks.ratings_quality import mainstream
from benchmarks.splits import write_part
from ml.accounts.engagements import first_posts
from ml.corpora.folder import Corpus
from ml.corpora.story import Story
from ml.research.streams.corpora import LISTS
from server.database.connection import chunks
from tests.live import FACTLIGHT, LiveServer, environment

ARTICLES, REPORTS, ONE_AT_A_TIME = 4_000, 10_000, 100
WITH_MODELS = {"FACTLIGHT_MODEL_CACHE": ""}
_IN_PYTHON = "import factlight, pathlib, sys; factlight.check(pathlib.Path(sys.argv[1]))"

Row = dict[str, Any]


def _factlight(home: Path, *arguments: object) -> Cost:
    return timed([*FACTLIGHT, *arguments], environment(home, **WITH_MODELS))


def _row(story: Story) -> Row:
    posts = [
        {"account_id": post.account.partition(":")[2], "kind": post.kind, "created_at": post.created_at}
        for post in first_posts(story.engagements, 10)
    ]
    return {"url": story.url, "title": story.title, "text": story.text, "engagements": posts}


def build(data: Path, folder: Path) -> None:
    """The rows to check are neither among the stored stories nor among the reports."""
    home, gossipcop = folder / "home", Corpus(data / "gossipcop")
    news = [story for story in mainstream(data) if story.url and story.title]
    random.Random(0).shuffle(news)
    yesterday = (datetime.now(UTC) - timedelta(days=1)).isoformat()
    reports = ({"url": s.url, "title": s.title, "published": yesterday} for s in news[ARTICLES:][:REPORTS])
    _factlight(home, "import", "sources", *(data / name for name in LISTS))
    _factlight(home, "import", "corpus", write_part(gossipcop, folder / "training", lambda tenth: tenth >= 2))
    _factlight(home, "retrain")
    checks = (
        data / "factchecks" / name / "factchecks.jsonl.gz" for name in ("checkthat2022-2a", "politifact-2023")
    )
    _factlight(home, "import", "factchecks", *checks)
    _factlight(home, "import", "news", write_rows(folder / "reports.jsonl", reports))
    unseen = Corpus(write_part(gossipcop, folder / "testing", lambda tenth: tenth < 2)).stories()
    shared = [row for row in map(_row, unseen) if len(row["engagements"]) == 10 and len(row["text"]) > 500]
    write_rows(folder / "gossipcop.jsonl", shared)
    write_rows(folder / "mainstream.jsonl", map(_row, news[:ARTICLES]))


def _rates(home: Path, file: Path, peer_rate: float) -> dict[str, float]:
    checked = _factlight(home, "check", file, "--format", "jsonl")
    in_python = timed([sys.executable, "-c", _IN_PYTHON, file], environment(home, **WITH_MODELS))
    rows = [orjson.loads(line) for line in file.read_bytes().splitlines()]
    assert len(checked.rows()) == len(rows)
    with LiveServer(home, WITH_MODELS) as server:
        seconds = []
        for row in rows[:ONE_AT_A_TIME]:
            started = perf_counter()
            server.call("POST", "check", json=row).raise_for_status()
            seconds.append(perf_counter() - started)
        with watching(server.process.pid) as served:
            for chunk in chunks(rows[ONE_AT_A_TIME:], 500):
                server.call("POST", "check/batch", json={"articles": chunk}).raise_for_status()
    rates = {
        "command line, start to end": len(rows) / checked.seconds,
        "Python, start to end": len(rows) / in_python.seconds,
        "HTTP": (len(rows) - ONE_AT_A_TIME) / served.seconds,
    }
    return {
        "articles": len(rows),
        **{f"{how} (articles a second)": rate for how, rate in rates.items()},
        **{f"{how} (times the peer)": rate / peer_rate for how, rate in rates.items()},
        "one article over HTTP, 95th percentile (ms)": 1000 * quantiles(seconds, n=20)[-1],
        "start to first verdict (s)": _factlight(
            home, "check", write_rows(home / "one.jsonl", rows[:1])
        ).seconds,
        "server's peak memory (MB)": served.megabytes,
    }


def measure(data: Path, folder: Path) -> dict[str, float]:
    if not (folder / "mainstream.jsonl").exists():
        build(data, folder)
    of_peer = peer.run(data)
    figures = {f"peer, {name}": value for name, value in of_peer.items()}
    for name in ("gossipcop", "mainstream"):
        rates = _rates(folder / "home", folder / f"{name}.jsonl", of_peer["articles a second, once loaded"])
        figures |= {f"{name}, {figure}": value for figure, value in rates.items()}
    return figures


def run(data: Path) -> dict[str, float]:
    with TemporaryDirectory() as scratch:
        return measure(data, Path(scratch))


if __name__ == "__main__":
    corpora = Path(sys.argv[1]).resolve()
    show(measure(corpora, Path(sys.argv[2]).resolve()) if sys.argv[2:] else run(corpora))
