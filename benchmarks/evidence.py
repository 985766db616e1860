"""Importing 200,000 fact-checks and 100,000 labelled stories, and what they then add to a check."""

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
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory

import psutil
from sqlalchemy import select

from benchmarks.processes import watching
from ml.claims.factchecks.files import read_checks
from ml.corpora.folder import Corpus
from ml.corpora.story import Story
from ml.research.claims.data import ClaimData
from ml.research.streams.corpora import LISTS
from ml.schema.inputs import ArticleInput
from ml.verdict.evidence import Evidence
from server.checking.articles import check
from server.checking.copies import add_originals
from server.database.connection import chunks, db, insert_new
from server.database.tables.articles import Article
from server.evidence import copy_index
from server.evidence.ratings import rate
from server.evidence.ratings.importing import import_list
from server.home import open_home
from server.reading import Page
from server.settings import Settings
from tests.live import LiveServer

CHECKS, STORIES = 200_000, 100_000
TIMED, IN_BATCHES = 200, 1_000


def run(data: Path) -> dict[str, float]:
    news = Corpus(data / "web/mainstream_2024_2026").stories()[::4][:IN_BATCHES]
    hoaxes = [story for story in Corpus(data / "web/pleyades").stories() if story.text][:TIMED]
    posts = [post.text for post in ClaimData(data, held_out=True).pairs("checkthat2025")[:TIMED]]
    with TemporaryDirectory() as scratch:
        feed = Path(scratch, "feed.json")
        _write_feed(data, feed)
        settings = Settings(home=Path(scratch, "home"), database_url=None)
        with open_home(settings).app_context():
            for path in LISTS:
                import_list(str(data / path), lambda done, step: None)
            bare = _articles_a_second(news)
            seconds, peak = _import(feed, settings.home)
            figures = {
                "import of 200,000 fact-checks (s)": seconds,
                "peak memory of that import (MB)": peak / 1e6,
                **_messages(settings.home, posts),
                "rating a link (ms)": _each([partial(rate, [story.url]) for story in news[:TIMED]]),
                "articles a second, with no fact-checks": bare,
                "articles a second, with the fact-checks": _articles_a_second(news),
            }
            _label_stories(data, hoaxes)
            figures |= {
                "articles a second, with 100,000 labelled stories too": _articles_a_second(news),
                "looking up a text that is no copy (ms)": _each([_look_up(s, s.text) for s in news[:TIMED]]),
                "looking up a copy (ms)": _each([_look_up(s, s.text[len(s.text) // 4 :]) for s in hoaxes]),
            }
            db.session.close()
            db.engine.dispose()
    return figures


def _messages(home: Path, texts: Sequence[str]) -> dict[str, float]:
    with LiveServer(home, {"FACTLIGHT_MODEL_CACHE": ""}) as server, watching(server.process.pid) as served:
        first, *later = (
            _each([partial(server.call, "POST", "check", json={"text": text})]) for text in texts
        )
    return {
        "a server's first message (ms)": first,
        "a message over HTTP, median (ms)": median(later),
        "a message over HTTP, 95th percentile (ms)": quantiles(later, n=20)[-1],
        "the server's peak memory (MB)": served.megabytes,
    }


def _sentences(data: Path) -> Iterator[str]:
    texts = (article.text or "" for article in Corpus(data / "web/allsides").articles())
    return (s for text in texts for s in re.split(r"(?<=[.?!])\s+", text) if 40 < len(s) < 400)


def _claims(data: Path) -> Iterator[tuple[str, str | None]]:
    """Every real check at hand, then news sentences: no two alike, so that no cache flatters the timing."""
    real = (
        check for path in sorted(data.glob("factchecks/*/factchecks.jsonl.gz")) for check in read_checks(path)
    )
    return chain(((check.claim, check.title) for check in real), ((s, None) for s in _sentences(data)))


def _label_stories(data: Path, hoaxes: Sequence[Story]) -> None:
    """Real hoaxes, and for the rest stories made of news sentences, which share more text than real ones."""
    sentences, chance = list(_sentences(data)), Random(0)
    texts = chain((story.text for story in hoaxes), iter(lambda: " ".join(chance.sample(sentences, 8)), None))
    for chunk in chunks(enumerate(islice(texts, STORIES))):
        ruled = {"label": "fake", "ground": "analyst"}
        insert_new(Article, [{"key": str(n), "story": str(n), "text": text} | ruled for n, text in chunk])
    for ids in chunks(db.session.scalars(select(Article.id)).all(), 1_000):
        copy_index.reindex(ids, ids)
    db.session.commit()


def _look_up(story: Story, text: str) -> Callable[[], object]:
    return partial(add_originals, [Page(None, story.title, text)], [Evidence(story.title, text)])


def _articles_a_second(news: Sequence[Story]) -> float:
    rows = [ArticleInput(url=story.url, title=story.title, text=story.text) for story in news]
    check(rows[:10])
    return 1000 * 100 / _each([partial(check, chunk) for chunk in chunks(rows, 100)])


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
