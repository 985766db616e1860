"""How fast the desk opens, and takes in a tip, with many cases. The cases are invented.

python -m benchmarks.desk [CASES]
"""

import random
import shutil
import sys
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, time
from typing import Any

from playwright.sync_api import sync_playwright
from sqlalchemy import insert, text

from benchmarks.processes import show
from ml.claims.text_index import Entry
from server.database.connection import chunks, db
from server.database.tables.desk import StoredArrival, StoredCase
from server.desk import grouping, ranking
from server.home import open_home
from server.settings import Settings
from tests.live import LiveServer, wait_for
from tests.postgres import Postgres

RUNS = 7
# Until both the queue and its first case are in the page, from the start of the navigation.
_WATCH_FOR_THE_CASE = """new MutationObserver(() => {
  if (document.querySelector("#desk:has(#rows > a) .case")) window.shownAt ??= performance.now();
}).observe(document, {childList: true, subtree: true})"""


def fill(settings: Settings, count: int) -> None:
    """Two arrivals for each case. One case in ten is closed, since open ones are the slower kind to rank."""
    chance = random.Random(26)
    words = ["".join(chance.choices("bcdfghklmnprstaeiou", k=7)) for _ in range(20_000)]
    claims = [
        " ".join(words[int(len(words) * chance.random() ** 3)] for _ in range(14)) for _ in range(count)
    ]
    with open_home(settings).app_context():
        for some in chunks(claims):
            cases = [_case(claim, chance) for claim in some]
            ids = db.session.scalars(insert(StoredCase).returning(StoredCase.id), cases).all()
            arrivals = [
                {
                    "case_id": id_,
                    "kind": "tip",
                    "key": f"{id_}{ending}",
                    "text": claim + ending,
                    "grouped_with": "words",
                }
                for id_, claim in zip(sorted(ids), some, strict=True)
                for ending in (".", ". Pass it on!")
            ]
            db.session.execute(insert(StoredArrival), arrivals)
        db.session.commit()
        grouping.INDEX.update(Entry(story.id, story.text or "") for story in grouping.stories())
        if settings.database_url:
            db.session.execute(text("ANALYZE"))  # as autovacuum would have by now
        db.session.commit()
        db.engine.dispose()


def _case(claim: str, chance: random.Random) -> dict[str, Any]:
    is_closed, reach = chance.random() < 0.1, int(chance.paretovariate(1))
    return {
        "title": claim,
        "status": "closed" if is_closed else "open",
        "finished_at": time() if is_closed else None,
        "asked": 2,
        "arrival_count": 2,
        "reach": reach,
        "rank": ranking.rank(2, reach, False),
    }


def timed(work: Callable[[], object]) -> float:
    started = perf_counter()
    work()
    return perf_counter() - started


def open_in_chromium(server: LiveServer) -> float:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-gpu"])
        page = browser.new_page()
        page.add_init_script(_WATCH_FOR_THE_CASE)
        page.goto(server.sign_in_link)
        seconds = []
        for _ in range(RUNS):
            page.goto("about:blank")
            page.goto(f"{server.url}/desk")
            page.wait_for_selector(".case")
            seconds.append(page.evaluate("window.shownAt") / 1000)
        browser.close()
    return float(median(seconds))


def group_a_tip(server: LiveServer, number: int) -> None:
    """From sending a variant of a stored tip until it is in that tip's case."""
    claim = server.call("GET", f"cases/{number}").json()["title"]
    server.call("POST", "tips", json={"text": f"Please read: {claim}"}).raise_for_status()
    wait_for(lambda: server.call("GET", f"cases/{number}").json()["arrival_count"] == 3)


def measure(engine: str, count: int) -> dict[str, float]:
    with ExitStack() as stack:
        home = Path(stack.enter_context(TemporaryDirectory())) / "home"
        url = stack.enter_context(Postgres()).new_database() if engine == "postgres" else ""
        fill(Settings.load(home=home, database_url=url, model_cache="off"), count)
        server = stack.enter_context(LiveServer(home, {"FACTLIGHT_DATABASE_URL": url}))

        def get(path: str) -> float:
            return median(timed(lambda: server.call("GET", path).raise_for_status()) for _ in range(RUNS))

        figures = {
            "the page, with its queue and first case": open_in_chromium(server),
            "GET cases": get("cases"),
            "GET cases?view=mine": get("cases?view=mine"),
            "GET cases?view=closed": get("cases?view=closed"),
            "GET cases?q= with no match": get("cases?q=zzz"),
            "GET cases/ID": get("cases/7"),
            "a tip joins its case, by words": median(
                timed(partial(group_a_tip, server, n)) for n in range(1, 6)
            ),
        }
    return {f"{engine}, {count:,} cases: {name} (s)": seconds for name, seconds in figures.items()}


def run(_data: Path | None = None, count: int = 50_000) -> dict[str, float]:
    return measure("sqlite", count) | measure("postgres", count)


if __name__ == "__main__":
    show(run(None, *map(int, sys.argv[1:])))
