"""Ten times the rows in a batch and in an import, and ten times the engagements behind a look-up."""

import os
import random
import shutil
import sqlite3
import sys
from collections import defaultdict
from contextlib import closing
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from benchmarks.articles import sample
from benchmarks.processes import Cost, factlight, show, write_rows
from benchmarks.splits import write_part
from ml.corpora.folder import Corpus
from server.store.keys import link_key
from tests.live import LiveServer

# How each copy of a stored row differs from it; importing ten corpora would take far longer.
_COPIES = {
    "accounts": {"key": "key || '-' || :copy"},
    "articles": {
        "id": "id + :copy * 100000",
        "key": "key || :copy",
        "url": "url || '/' || :copy",
        "link": "iif(link NOT NULL, link_key(url || '/' || :copy), NULL)",
    },
    "engagements": {"article_id": "article_id + :copy * 100000", "account": "account || '-' || :copy"},
}


def _growth(name: str, small: Cost, large: Cost) -> dict[str, float]:
    return {
        f"{name}: ten times the rows take (times as long)": large.seconds / small.seconds,
        f"{name}: peak memory, small (MB)": small.megabytes,
        f"{name}: peak memory, large (MB)": large.megabytes,
    }


def _multiply(database: sqlite3.Connection) -> None:
    database.executescript("PRAGMA journal_mode=OFF; PRAGMA synchronous=OFF; PRAGMA cache_size=-2000000")
    database.create_function("link_key", 1, link_key)
    for table, changed in _COPIES.items():
        columns = [changed.get(row[1], row[1]) for row in database.execute(f"PRAGMA table_info({table})")]
        database.execute(f"CREATE TEMP TABLE original AS SELECT * FROM {table}")
        for copy in range(1, 10):
            database.execute(f"INSERT INTO {table} SELECT {', '.join(columns)} FROM original", {"copy": copy})
        database.executescript("DROP TABLE original")


def _stored_names(home: Path) -> dict[str, list[str]]:
    with closing(sqlite3.connect(home / "factlight.db")) as database:
        return {
            "accounts": [key for (key,) in database.execute("SELECT key FROM accounts")],
            "links": [url for (url,) in database.execute("SELECT url FROM articles WHERE link NOT NULL")],
        }


def _read_through(home: Path) -> None:
    """Left to chance, the system's file cache holds all of the small database and little of the large one."""
    with (home / "factlight.db").open("rb+") as file:
        os.fsync(file.fileno())  # else the disk is still writing the copies while look-ups are timed
        while file.read(2**24):
            pass


def _lookups(small: Path, large: Path) -> dict[str, float]:
    """Each server is asked about a sample of all that it stores. They take turns, so noise falls on both."""
    names = {home: _stored_names(home) for home in (small, large)}
    rng, figures = random.Random(0), {}
    with LiveServer(small) as first, LiveServer(large) as second:
        for kind, field in (("accounts", "accounts"), ("links", "urls")):
            _read_through(large)
            _read_through(small)
            seconds = defaultdict(list)
            for server in (first, second) * 200:
                body, started = {field: rng.sample(names[server.home][kind], 100)}, perf_counter()
                server.call("POST", f"{kind}/lookup", json=body).raise_for_status()
                seconds[server.home].append(perf_counter() - started)
            before, after = median(seconds[small]), median(seconds[large])
            figures[f"100 {kind} (ms)"] = 1000 * before
            figures[f"100 {kind}, with ten times as much stored (times as long)"] = after / before
    return figures


def run(data: Path) -> dict[str, float]:
    corpus = Corpus(data / "gossipcop")
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        home = folder / "home"
        files = [write_rows(folder / f"{rows}.jsonl", sample(data, rows)) for rows in (500, 5_000)]
        figures = _growth("batch", *(factlight(home, "check", file, "--format", "csv") for file in files))
        tenth = write_part(corpus, folder / "tenth", lambda tenth: tenth == 0)
        small = factlight(folder / "small", "import", "corpus", tenth)
        figures |= _growth("import", small, factlight(home, "import", "corpus", corpus.folder))

        tenfold = shutil.copytree(home, folder / "tenfold")
        with closing(sqlite3.connect(tenfold / "factlight.db")) as database:
            _multiply(database)
        return figures | _lookups(home, tenfold)


if __name__ == "__main__":
    show(run(Path(sys.argv[1])))
