"""What the news index costs: python -m benchmarks.coverage CORPORA [REPORTS]

The index is made of 3,000 real headlines, each under many outlets and with many real summaries, so that
building it takes no 20 minutes of embedding. Every message then has its full share of reports to read.
"""

import os
import sys
from collections.abc import Callable, Sequence
from email.utils import formatdate
from functools import partial
from html import escape
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import quantiles
from threading import Thread
from time import perf_counter
from unittest.mock import patch

import numpy as np

from benchmarks.news_home import add_news, checked, news_home, report
from benchmarks.processes import show, timed
from ml.research.coverage.data import Row, mainstream
from server.evidence.claim_models import current_models
from server.jobs.tasks.follow_news import EVERY
from tests.live import FACTLIGHT

REPORTS, HEADLINES, MESSAGES, BATCH = 300_000, 3_000, 40, 1_000
FEEDS, ENTRIES, NEW_ENTRIES = 40, 50, 3  # three new stories a feed each half hour make 500,000 in 90 days


def _seconds(work: Callable[[], object]) -> float:
    started = perf_counter()
    work()
    return perf_counter() - started


def _fill_index(home: Path, news: Sequence[Row], count: int) -> None:
    models = current_models()
    assert models, "Run `factlight import factchecks` once, to fetch the claim models."
    known: dict[str, np.ndarray] = {}

    def encode_once(
        texts: Sequence[str], encode: Callable[[list[str]], np.ndarray] = models.encode
    ) -> np.ndarray:
        new = list(set(texts) - known.keys())
        known.update(zip(new, encode(new), strict=True))
        return np.array([known[text] for text in texts])

    with patch.object(models, "encode", encode_once):
        add_news(
            home, (report(n, news[n % HEADLINES]["title"], news[n % len(news)]["text"]) for n in range(count))
        )


class _QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        pass


def _share_of_a_core(home: Path, news: Sequence[Row]) -> float:
    """One round in a process of its own, as the job is. The second round is the one measured."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_QuietHandler, directory=str(home))) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        addresses = " ".join(f"http://127.0.0.1:{server.server_port}/{feed}.xml" for feed in range(FEEDS))
        for first in (0, NEW_ENTRIES):
            for feed in range(FEEDS):
                numbers = range(100 * feed + first, 100 * feed + first + ENTRIES)
                items = "".join(
                    f"<item><title>{escape(news[n]['title'])}</title><link>https://outlet{feed}.com/new/a-{n}</link>"
                    f"<description>{escape(news[n]['text'][:400])}</description>"
                    f"<pubDate>{formatdate()}</pubDate></item>"
                    for n in numbers
                )
                (home / f"{feed}.xml").write_text(
                    f'<rss version="2.0"><channel>{items}</channel></rss>', "utf-8"
                )
            before = os.times()
            timed([*FACTLIGHT, "import", "news"], os.environ | {"FACTLIGHT_NEWS_FEEDS": addresses})
        server.shutdown()
    return 100 * (sum(os.times()[2:4]) - sum(before[2:4])) / EVERY


def run(data: Path, count: int = REPORTS) -> dict[str, float]:
    news = [row for row in mainstream(data) if row.get("text")]
    batch = [report(n, row["title"]) | {"text": row["text"]} for n, row in enumerate(news[-BATCH:])]
    batch = [{name: row[name] for name in ("url", "title", "text")} for row in batch]
    with news_home() as home:
        without = min(_seconds(partial(checked, batch)) for _ in range(3))
        _fill_index(home, news, count)
        with_news = min(_seconds(partial(checked, batch)) for _ in range(3))
        first, *seconds = (
            _seconds(partial(checked, [{"text": row["title"]}])) for row in news[: MESSAGES + 1]
        )
        return {
            f"a message among {count:,} reports, 95th percentile (s)": quantiles(seconds, n=20)[-1],
            "the first message, which loads the index and the models (s)": first,
            "a batch of well-rated news, slower by (%)": 100 * (with_news / without - 1),
            f"following {FEEDS} feeds (% of a core)": _share_of_a_core(home, news),
        }


if __name__ == "__main__":
    show(run(Path(sys.argv[1]), *map(int, sys.argv[2:])))
