"""The real window on a real server: its rate on 2,000 texts, and its freezes and memory at 100,000 rows."""

import os
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing, contextmanager
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import orjson
import psutil
from PySide6.QtCore import QEventLoop, QTimer

from desktop.app import application
from desktop.batch import grouping, own_columns
from desktop.batch.export import export
from desktop.batch.store import Batch
from desktop.dialogs.new_batch import NewBatchDialog
from desktop.progress import Progress
from desktop.remote.local import LocalServer
from desktop.window import MainWindow
from ml.inputs.tables import write_table
from ml.schema.results import Result, Sharer
from ml.schema.status import JobStatus

TEXTS = 2_000
ROWS = 100_000


def run(data: Path) -> dict[str, float]:
    from benchmarks.articles import sample  # kept out of the measured process

    articles = [
        {key: article.get(key) for key in ("url", "title", "text")} for article in sample(data, TEXTS)
    ]
    with TemporaryDirectory() as scratch:
        home = Path(scratch)
        (home / "texts.jsonl").write_bytes(b"\n".join(map(orjson.dumps, articles)))
        write_table(home / "large.csv", ["url", "title", "text", "Shares"], _large_rows(articles))
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:
            return pool.submit(_measure, home).result()


def _large_rows(articles: list[dict[str, Any]]) -> Iterator[list[str]]:
    for number in range(ROWS):
        article = articles[number % len(articles)]
        link = f"https://site{number % 5_003}.example/{number}"
        yield [
            link,
            f"{article['title']} {number}",
            (article["text"] or "")[:1_000],
            str(number * 7919 % 10_007),
        ]


class _Watch:
    """A freeze is a gap between the beats of a timer on the UI thread."""

    def __init__(self) -> None:
        self.figures: dict[str, float] = {}
        self._longest, self._last, self._process = 0.0, 0.0, psutil.Process()
        self.peak_bytes = 0
        self._timer = QTimer(interval=10)
        self._timer.timeout.connect(self._beat)

    @contextmanager
    def timing(self, name: str) -> Iterator[None]:
        self._longest, self._last = 0, time.perf_counter()
        self._timer.start()
        yield
        self._beat()
        self._timer.stop()
        self.figures[f"100,000 rows, longest freeze: {name} (ms)"] = 1000 * self._longest

    def _beat(self) -> None:
        now = time.perf_counter()
        self._longest, self._last = max(self._longest, now - self._last), now
        self.peak_bytes = max(self.peak_bytes, self._process.memory_info().rss)


def _until(condition: Callable[[], object]) -> None:
    loop, deadline = QEventLoop(), time.monotonic() + 600
    while True:
        QTimer.singleShot(15, loop.quit)
        loop.exec()
        if condition():
            return
        if time.monotonic() > deadline:
            raise TimeoutError("The window did not finish its work.")


def _measure(home: Path) -> dict[str, float]:
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    _app = application()
    serve = [sys.executable, "-P", "-m", "server", "serve"]
    window = MainWindow(LocalServer(home, home / "owner.token", serve, port=0))
    window.resize(1440, 880)
    window.show()
    try:
        _until(lambda: window.session.connection.health)
        began = time.perf_counter()
        texts = _start(window, home / "texts.jsonl")
        _until(lambda: not texts.waiting)
        rate = TEXTS / (time.perf_counter() - began)
        _until(lambda: not window.session.runner)  # grouping is no part of the rate
        results = [
            entry.result for entry in texts.entries(range(TEXTS)) if entry.result and not entry.result.error
        ]
        return {
            "desktop, 2,000 texts (articles/s)": rate * len(results) / TEXTS,
            **_large(window, home, results),
        }
    finally:
        window.shut_down()


def _start(window: MainWindow, path: Path) -> Batch:
    former = window.session.batch
    window.commands.open_paths([path])
    dialog = window.findChildren(NewBatchDialog)[-1]
    _until(dialog.go.isEnabled)
    dialog.go.click()
    _until(lambda: window.session.batch is not former)
    assert window.session.batch
    return window.session.batch


def _large(window: MainWindow, home: Path, results: list[Result]) -> dict[str, float]:
    watch, page, session = _Watch(), window.articles, window.session
    with watch.timing("importing and streaming"):
        streaming = _start(window, home / "large.csv")
        _until(lambda: streaming.waiting <= ROWS - 500)
        session.close()
        _until(lambda: not session.worker.pending)
    _fill(streaming.path, results)

    with watch.timing("opening"):
        began = time.perf_counter()
        session.open(streaming.path)
        _until(lambda: page.settled)
        watch.figures["100,000 rows, time to open (s)"] = time.perf_counter() - began
    with watch.timing("scrolling"):
        _scroll(window)
        page.table.selectAll()
        _scroll(window)
        page.table.go_to(0)
    with watch.timing("opening a story and showing a column"):
        page.table.toggle(next(iter(page.table.listing.found)))
        session.change(lambda batch: own_columns.choose(batch, ["Shares"], "Shares"))
        _until(lambda: not session.worker.pending and page.settled)
    with watch.timing("sorting"):
        for column in range(1, page.table.content.columnCount()):
            page.table.horizontalHeader().sectionClicked.emit(column)
            _until(lambda: page.settled)
    with watch.timing("filtering and searching"):
        for change in (
            {"status": "no_warning"},
            {"site": "site7.example"},
            {"account": "x:7"},
            {"search": "police said"},
        ):
            page.filters.clear_filters()
            page.filters.change(**change)
            _until(lambda: page.settled)
    with watch.timing("drawing the network and listing the sharers"):
        page.filters.clear_filters()
        page.pictures.setCurrentIndex(1)
        _until(lambda: page.settled)
        window.tabs.setCurrentIndex(1)
        _until(lambda: window.accounts.results)
        window.tabs.setCurrentIndex(0)
    with watch.timing("shortlisting every row"):
        page.table.selectAll()
        window.rows.shortlist()
        _until(lambda: not session.worker.pending and page.settled)
    with watch.timing("scrolling during an export"):
        progress, batch = Progress(), session.batch
        assert batch
        page.filters.clear_filters()
        session.worker.submit(lambda: export(batch, range(ROWS), home / "out.csv", progress))
        _scroll(window)
        progress.cancelled = True
        _until(lambda: not session.worker.pending)
    return watch.figures | {"100,000 rows, the app's peak memory (MB)": watch.peak_bytes / 1e6}


def _fill(path: Path, results: list[Result]) -> None:
    """The real results over and over, since checking 100,000 rows would take minutes.

    A fifth of the rows get five made-up sharers, and half fall into stories of five.
    """

    def result(number: int) -> Result:
        sharers = [Sharer(account=f"x:{number * n % 30_011}") for n in range(1, 6) if number % 5 == 0]
        blank = {"url": None, "title": None, "source": None}
        return results[number % len(results)].model_copy(update=blank | {"sharers": sharers})

    with closing(Batch(path)) as batch:
        for start in range(0, ROWS, 10_000):
            batch.save({number: result(number) for number in range(start, start + 10_000)})
        batch.cancel()  # so that opening it starts no work
        groups = [f"g{number // 10}" if number % 2 else None for number in range(ROWS)]
        outcome: dict[str, object] = {"groups": groups, "note": ""}
        job = JobStatus(
            id="", kind="", state="done", progress=1, message="", log=[], result=outcome, error=None
        )
        grouping.take(batch, job, ROWS)


def _scroll(window: MainWindow) -> None:
    for position in range(0, ROWS, 2_500):
        window.articles.table.verticalScrollBar().setValue(position)
        _until(lambda: True)


if __name__ == "__main__":
    for name, value in run(Path(sys.argv[1])).items():
        print(f"{name}: {value:.1f}")
