"""Watch: events a second, a sampled week's memory and disk, and checks while it listens.

python -m benchmarks.watch DATA [burst|live|week|all]; `burst`, the default, takes a quarter of a minute.
"""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from html import escape
from multiprocessing import active_children, get_context
from multiprocessing.connection import Connection
from pathlib import Path
from statistics import quantiles
from tempfile import TemporaryDirectory
from time import perf_counter, process_time, sleep, time
from typing import Any

import psutil
from sqlalchemy import select, text

from benchmarks.articles import sample
from benchmarks.processes import factlight, megabytes, show, watching
from benchmarks.watch_traffic import LIVE_RATE, RATINGS, Traffic
from server.database.connection import db
from server.database.tables.watch import WatchLink
from server.home import open_home
from server.settings import Settings
from server.watch import expiry, state
from server.watch.checking import Checker
from server.watch.lease import Lease
from server.watch.settings import DAY, watch_settings
from server.watch.stream import PAUSE, StreamReader
from tests.live import LiveServer, environment, wait_for
from tests.server.reading.articles import page
from tests.server.reading.site import send
from tests.server.watch.scene import IS_ARTICLE, Scene

BURST = 100_000  # events
WEEK_SAMPLE = 1 / 500  # of the live rate, with the cap cut alike
_LEASE = Lease()
_STEP = 3 * 3_600  # of the simulated week between two rounds of checks


def _serve_traffic(data: Path, orders: Connection) -> None:
    """The stream, the profiles and the sites, in a process of their own. An order is (start, end, events)."""
    articles = sample(data, 200)

    class Pages(dict[str, Any]):
        def get(self, path: str, missing: Any = None) -> Any:
            if not path.startswith("/news/"):
                return missing
            article = articles[int(path.rpartition("/")[2]) % len(articles)]
            html = page(escape(article["text"]).split("\n"), escape(article.get("title") or ""), IS_ARTICLE)
            return lambda handler: send(handler, html)

    with Scene() as scene:
        scene.site.routes = Pages()
        traffic = Traffic(scene.stream, scene.site.url, " ".join(a["text"] for a in articles[:20]).split())
        orders.send(scene.env)
        while order := orders.recv():
            start, end, events = order
            for number in range(events):
                at = start + (end - start) * number / events
                sleep(max(at - time(), 0))
                traffic.send(at)
            orders.send(len(scene.stream.log))


@contextmanager
def _outside_services(data: Path, **settings: str) -> Iterator[tuple[Path, dict[str, str], Connection]]:
    orders, theirs = get_context("spawn").Pipe()
    process = get_context("spawn").Process(target=_serve_traffic, args=(data, theirs), daemon=True)
    process.start()
    with TemporaryDirectory() as scratch:
        home, ratings = Path(scratch, "home"), Path(scratch, "domain_pc1.csv")
        ratings.write_text(RATINGS)
        factlight(home, "import", "sources", ratings)
        factlight(home, "watch", "start")
        try:
            yield home, orders.recv() | settings, orders
        finally:
            process.kill()


@contextmanager
def _listening(home: Path, env: dict[str, str]) -> Iterator[tuple[Any, StreamReader]]:
    os.environ.update(environment(home, **env))
    app, reader = open_home(Settings.load()), StreamReader(_LEASE.name)
    with app.app_context():
        state.change(cursor=1, stream_url=env["FACTLIGHT_JETSTREAM_URL"])
        db.session.commit()
        yield app, reader
        reader.close()


def _read_until(reader: StreamReader, last: int) -> None:
    while _LEASE.take() and (now := state.current()) and now.cursor != last:
        if not reader.step():
            sleep(PAUSE)


def _database_bytes() -> int:
    return int(
        db.session.scalar(text("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"))
    )


def _megabytes_without_traffic() -> float:
    """The stand-in for the stream holds every event that it has sent, and is no part of Watch."""
    traffic = sum(megabytes(psutil.Process(child.pid)) for child in active_children())
    return megabytes(psutil.Process()) - traffic


def burst(data: Path) -> dict[str, float]:
    with _outside_services(data) as (home, env, orders), _listening(home, env) as (_, reader):
        orders.send((time() - BURST / LIVE_RATE, time(), BURST))
        last = orders.recv()
        started, used = perf_counter(), process_time()
        _read_until(reader, last)
        return {
            "events a second of one core's time": BURST / (process_time() - used),
            "events a second, by the clock": BURST / (perf_counter() - started),
        }


def week(data: Path) -> dict[str, float]:
    cap = 2_000 * WEEK_SAMPLE
    with (
        _outside_services(data, FACTLIGHT_WATCH_DISK_MB=str(cap)) as (home, env, orders),
        _listening(home, env) as (app, reader),
    ):
        checker, empty, largest, checks, peak = Checker(app), _database_bytes(), 0, 0, 0.0
        for start in range(int(time() - 7 * DAY), int(time()) - _STEP, _STEP):
            orders.send((start, start + _STEP, int(_STEP * LIVE_RATE * WEEK_SAMPLE)))
            _read_until(reader, orders.recv())
            for key in db.session.scalars(select(WatchLink.key).where(WatchLink.due_at.is_not(None))).all():
                checker.check(key)
                checks += 1
            peak = max(peak, _megabytes_without_traffic())
            expiry.expire(watch_settings(), start + _STEP)
            largest = max(largest, _database_bytes() - empty)
    return {
        "sampled week, stories checked": checks,
        "sampled week, peak memory (MB)": peak,
        "sampled week, growth of the database (% of its cap)": 100 * largest / (cap * 1e6),
    }


def live(data: Path, seconds: int = 60) -> dict[str, float]:
    articles = sample(data, 300)
    with _outside_services(data) as (home, env, orders), LiveServer(home, env) as server:
        wait_for(lambda: server.call("GET", "watch/status").json()["connection"] == "connected")
        orders.send((time(), time() + seconds, seconds * LIVE_RATE))
        waits: list[float] = []
        with watching(server.process.pid) as cost:
            while not orders.poll(0.05):
                started = perf_counter()
                server.call("POST", "check", json=articles[len(waits) % len(articles)]).raise_for_status()
                waits.append(perf_counter() - started)
        assert server.call("GET", "watch").json()["stories"]
    return {
        "at the live rate, one check, 95th percentile (ms)": 1000 * quantiles(waits, n=20)[-1],
        "at the live rate, server's peak memory (MB)": cost.megabytes,
    }


def run(data: Path) -> dict[str, float]:
    return burst(data) | live(data) | week(data)


if __name__ == "__main__":
    parts = {"burst": burst, "week": week, "live": live, "all": run}
    show(parts["".join(sys.argv[2:]) or "burst"](Path(sys.argv[1])))
