"""Importing 200,000 fact-checks, and what they and the site ratings then add to a check."""

import json
import os
import re
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain, islice
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from benchmarks.factcheck_quality import CHECK_THAT
from benchmarks.ratings_quality import LISTS
from ml.corpus import Corpus
from ml.factchecks.files import read_checks
from server.database.connection import db
from server.evidence.factchecks import find
from server.evidence.ratings import rate
from server.evidence.ratings.importing import import_list
from server.home import open_home
from server.settings import Settings

CHECKS = 200_000
TIMED = 200


def run(data: Path) -> dict[str, float]:
    with TemporaryDirectory() as scratch:
        feed = Path(scratch, "feed.json")
        _write_feed(data, feed)
        settings = Settings(home=Path(scratch, "home"), database_url=None)
        seconds, peak = _import(feed, settings.home)
        news = list(Corpus(data / "web/mainstream_2024_2026").articles())[::20][:TIMED]
        lines = (data / CHECK_THAT / "queries-devtest.jsonl").read_bytes().splitlines()
        posts = [json.loads(line)["text"] for line in lines[:TIMED]]
        with open_home(settings).app_context():
            for path in LISTS:
                import_list(str(data / path), lambda done, step: None)
            figures = {
                "import of 200,000 fact-checks (s)": seconds,
                "peak memory of that import (MB)": peak / 1e6,
                "first search in a process (ms)": _each([lambda: find([(None, posts[0])])]),
                "added to an article's check (ms)": _each(
                    [partial(find, [(a.url, a.title or "")]) for a in news]
                ),
                "added to a fact-checked post's check (ms)": _each(
                    [partial(find, [(None, p)]) for p in posts[1:]]
                ),
                "rating a link (ms)": _each([partial(rate, [a.url]) for a in news]),
            }
            db.session.close()
            db.engine.dispose()
    return figures


def _claims(data: Path) -> Iterator[tuple[str, str | None]]:
    """Every real check at hand, then news sentences: no two alike, so that no cache flatters the timing."""
    real = (
        check for path in sorted(data.glob("factchecks/*/factchecks.jsonl.gz")) for check in read_checks(path)
    )
    texts = (article.text or "" for article in Corpus(data / "web/allsides").articles())
    sentences = (s for text in texts for s in re.split(r"(?<=[.?!])\s+", text) if 40 < len(s) < 400)
    return chain(((check.claim, check.title) for check in real), ((s, None) for s in sentences))


def _write_feed(data: Path, path: Path) -> None:
    with path.open("w", encoding="utf-8") as file:
        file.write('{"@type": "DataFeed", "dataFeedElement": [')
        for number, (claim, title) in enumerate(islice(_claims(data), CHECKS)):
            review = {
                "@type": "ClaimReview",
                "author": {"@type": "Organization", "name": f"Checker {number % 300}"},
                "claimReviewed": claim,
                "name": title,
                "datePublished": "2024-05-01",
                "itemReviewed": {
                    "@type": "Claim",
                    "appearance": [{"url": f"https://site{number % 5000}.org/{number}"}],
                },
                "reviewRating": {"@type": "Rating", "alternateName": "False"},
                "url": f"https://checker{number % 300}.org/{number}",
            }
            file.write(("," if number else "") + json.dumps({"@type": "DataFeedItem", "item": [review]}))
        file.write("]}")
    assert number + 1 == CHECKS


def _import(feed: Path, home: Path) -> tuple[float, int]:
    environment = os.environ | {"FACTLIGHT_HOME": str(home), "FACTLIGHT_DATABASE_URL": ""}
    started, peak = time.perf_counter(), 0
    command = [sys.executable, "-P", "-m", "server", "import", "factchecks", str(feed)]
    with psutil.Popen(command, env=environment, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, process.memory_info().rss)
            time.sleep(0.02)
    assert process.returncode == 0
    return time.perf_counter() - started, peak


def _each(calls: Sequence[Callable[[], object]]) -> float:
    started = time.perf_counter()
    for call in calls:
        call()
    return 1000 * (time.perf_counter() - started) / len(calls)


if __name__ == "__main__":
    for name, value in run(Path(sys.argv[1])).items():
        print(f"{name}: {value:.3g}")
