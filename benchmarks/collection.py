"""Requests, money and time that collecting takes, against the loopback platforms of the tests."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter, time

from tests.live import factlight
from tests.server.collectors.bench import STORY, Bench
from tests.server.collectors.fakes import FakeBluesky, FakeMastodon, FakeX

HOUR = 3600
SPREADS = {
    "500 posts in 5 hours": (500, 5 * HOUR),
    "20,000 posts in 5 hours": (20_000, 5 * HOUR),
    "500 posts in 90 days": (500, 90 * 24 * HOUR),
}


def _first_ten() -> dict[str, float]:
    figures: dict[str, float] = {}
    for fake in (FakeBluesky, FakeMastodon, FakeX):
        for spread, (count, seconds) in SPREADS.items():
            with fake() as platform, TemporaryDirectory() as folder:
                platform.write_settings(Path(folder))
                first = platform.share(STORY, count, age=seconds + HOUR, spread=seconds)[:10]
                platform.trending = count > 1000  # as such a link would be on Mastodon
                bench = Bench(platform, Path(folder)).link()
                name = f"{platform.name}, {spread}"
                figures[f"{name}: of the first ten (posts)"] = len(
                    {*bench.ids()} & {*map(platform.post_id, first)}
                )
                figures[f"{name} (requests)"] = len(platform.requests)
                if bench.spent:
                    figures[f"{name} (US dollars)"] = bench.spent / 1000
    return figures


def _account_seconds() -> float:
    with FakeBluesky() as platform, TemporaryDirectory() as folder:
        for number in range(300):
            platform.post(1, time() - HOUR - number, f"https://site{number}.example/story")
        factlight(folder, "collect").check_returncode()  # makes the database
        started = perf_counter()
        ran = factlight(folder, "account", "--collect", platform.ref(1), env=platform.env)
        seconds = perf_counter() - started
    if "300 links" not in ran.stderr:
        raise RuntimeError(ran.stderr)
    return seconds


def run(data: Path) -> dict[str, float]:
    return _first_ten() | {"account --collect, 300 Bluesky posts with links (s)": _account_seconds()}


if __name__ == "__main__":
    for figure, value in run(Path(sys.argv[1])).items():
        print(f"{figure}: {value:.3g}")
