"""The extension in real Chromium against a real server: time to a verdict, and scrolling a long feed.

With --pages, which takes minutes: how the real web pages fare with the extension's article test in front.
"""

import gzip
import json
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.pages import _kind
from server.setup.extension import write_folder
from tests.extension import chromium, feeds, records, sites
from tests.live import LiveServer

POSTS = 1_000
LOADS = 15
TIME_TO_BANNER = """<!doctype html><script nonce="ours">
window.delay = new Promise(done => new MutationObserver(() => {
  if (!document.querySelector("factlight-ui")) return;
  done(performance.now() - performance.getEntriesByType("navigation")[0].domInteractive);
}).observe(document.documentElement, { childList: true }))</script>"""
# Like X, it keeps only the rows near the screen.
SCROLL = """async posts => {
  const main = document.querySelector("main"), badged = new Set();
  for (let at = 0; at < posts.length; at += 4) {
    main.insertAdjacentHTML("beforeend", posts.slice(at, at + 4).join(""));
    while (main.children.length > 40) main.firstElementChild.remove();
    main.lastElementChild.scrollIntoView();
    await new Promise(done => setTimeout(() => requestAnimationFrame(done), 25));
    for (const host of main.querySelectorAll("factlight-ui")) badged.add(host);
  }
  return badged.size;
}"""


@contextmanager
def _browser() -> Iterator[Any]:
    offline = {"HF_HUB_OFFLINE": "1"}  # importing the example fact-checks would fetch the encoder
    with TemporaryDirectory() as name, LiveServer(Path(name) / "home", offline) as server:
        folder = Path(name)
        records.seed(server, folder / "examples")
        extension = write_folder(folder / "extension")
        with chromium.launch(shutil.which("chromium"), extension, folder / "profile", server.port) as browser:
            yield browser


def _real_pages(data: Path) -> Iterator[tuple[str, str, str]]:
    with gzip.open(data / "pages" / "gold.jsonl.gz") as lines:
        for row in map(json.loads, lines):
            html = gzip.decompress((data / "pages" / row["file"]).read_bytes()).decode(errors="replace")
            yield _kind(row), row["url"], html


def _time_to_verdict(browser: Any, data: Path) -> dict[str, float]:
    """Real news pages, at an address labelled false so that a banner marks the moment."""

    def delay(html: str) -> float:
        page = browser.open(sites.FALSE, TIME_TO_BANNER + html, sites.INERT)
        milliseconds = float(page.evaluate("window.delay"))
        page.close()
        return milliseconds

    news = (html for kind, _, html in _real_pages(data) if kind == "news" and 'content="article"' in html)
    first, *delays = (delay(next(news)) for _ in range(LOADS + 1))
    browser.stop_worker()
    return {
        "page parsed to verdict shown, median (ms)": median(delays),
        "page parsed to verdict shown, slowest (ms)": max(delays),
        "page parsed to verdict shown, the server's first (ms)": first,
        "page parsed to verdict shown, worker asleep (ms)": delay(next(news)),
    }


def _posts(first: int) -> list[str]:
    """Every second post has a badge, and every third a marked link."""
    return [
        feeds.x_post(
            f"user{number}" if number % 2 else "hoaxer",
            feeds.x_link(f"https://{'news.example' if number % 3 else records.LOW_RATED_SITE}/{number}"),
        )
        for number in range(first, first + POSTS)
    ]


def _scrolling(browser: Any) -> dict[str, float]:
    page = browser.open(feeds.X, feeds.feed(feeds.x_post("hoaxer")))
    page.wait_for_selector("factlight-ui", state="attached")
    session = browser.context.new_cdp_session(page)

    def heap_kb() -> float:
        session.send("HeapProfiler.collectGarbage")
        usage = session.send("Runtime.getHeapUsage")
        return float(usage["usedSize"] + usage["embedderHeapUsedSize"]) / 1000

    posts = page.evaluate_handle("posts => posts", _posts(0))  # handing them over is a long task of our own
    browser.context.browser.start_tracing(page=page, categories=["disabled-by-default-devtools.timeline"])
    marks = page.evaluate(SCROLL, posts)
    events = json.loads(browser.context.browser.stop_tracing())["traceEvents"]
    frames = next(e for e in events if e["name"] == "TracingStartedInBrowser")["args"]["data"]["frames"]
    process = next(frame["processId"] for frame in frames if frame["url"] == feeds.X)
    tasks = [e for e in events if e["name"] == "RunTask" and e["pid"] == process]
    before = heap_kb()
    page.evaluate(SCROLL, _posts(POSTS))
    return {
        "longest task while scrolling 1,000 posts (ms)": max(task.get("dur", 0) for task in tasks) / 1000,
        "longest task, processor time alone (ms)": max(task.get("tdur", 0) for task in tasks) / 1000,
        "marks shown while scrolling 1,000 posts": marks,
        "heap after 1,000 posts (kB)": before,
        "heap after 2,000 posts (kB)": heap_kb(),
    }


def run(data: Path) -> dict[str, float]:
    with _browser() as browser:
        return _time_to_verdict(browser, data) | _scrolling(browser)


def sort_pages(data: Path) -> dict[str, float]:
    outcomes = []
    with _browser() as browser:
        for kind, url, html in _real_pages(data):
            page = browser.open(url, html, sites.INERT)
            state = browser.outcome(page)
            outcomes.append((kind, state["result"]["verdict"] if state["phase"] == "done" else "not_sent"))
            browser.reset()

    def share(kinds: set[str], verdicts: set[str]) -> float:
        return 100 * mean(verdict in verdicts for kind, verdict in outcomes if kind in kinds)

    alone = {"not_sent", "not_checked"}
    return {
        "English news with a verdict (%)": 100 - share({"news"}, alone),
        "English articles with a verdict (%)": 100 - share({"news", "blog"}, alone),
        "non-articles left alone (%)": share({"other"}, alone),
        "non-articles never sent (%)": share({"other"}, {"not_sent"}),
        "pages flagged (%)": share({kind for kind, _ in outcomes}, {"likely_false"}),
    }


if __name__ == "__main__":
    measure = sort_pages if "--pages" in sys.argv else run
    for figure, value in measure(Path(sys.argv[1])).items():
        print(f"{figure}: {value:.1f}")
