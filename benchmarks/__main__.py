"""python -m benchmarks CORPORA [NAME...]: the named benchmarks, or all, then the ratios to the peer."""

import sys
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module
from multiprocessing import get_context
from pathlib import Path

from benchmarks.processes import show

NAMES = (
    *("peer", "checking", "desktop", "extension", "text_model", "pages"),
    *("main_job", "retraining", "scaling", "evidence", "collection", "evaluation", "link_records"),
    *("watch", "groups", "idle"),
)
_RATE, _LATENCY = "command line, whole process (articles a second)", "one article, 95th percentile (ms)"
_START = "start to first verdict (s)"


def _ratios(results: dict[str, dict[str, float]]) -> dict[str, float]:
    peer, empty = results["peer"], results["checking"]
    loaded = {name.removeprefix("loaded: "): value for name, value in results.get("main_job", {}).items()}
    ratios: dict[str, float] = {}
    for state, ours in (("empty", empty), ("loaded", loaded)):
        if ours:
            ratios |= {
                f"{state}: times the peer's rate": ours[_RATE] / peer["articles a second, once loaded"],
                f"{state}: HTTP, % of that rate": 100 * ours["HTTP batch (articles a second)"] / ours[_RATE],
                f"{state}: one article, times as quick as the peer": peer[_LATENCY] / ours[_LATENCY],
                f"{state}: first verdict, times as quick as the peer": peer[_START] / ours[_START],
            }
    if desktop := results.get("desktop"):
        ratios["desktop, % of the command line's rate"] = (
            100 * desktop["desktop, 2,000 texts (articles/s)"] / empty[_RATE]
        )
    return ratios


def main(data: Path, names: list[str]) -> None:
    results = {}
    for name in names or NAMES:
        print(f"\n{name}", flush=True)
        # A process each, so that one benchmark's memory and threads do not weigh on the next.
        with ProcessPoolExecutor(1, get_context("spawn")) as process:
            results[name] = process.submit(import_module(f"benchmarks.{name}").run, data).result()
        show(results[name])
    if {"peer", "checking"} <= results.keys():
        print("\nBeside the peer")
        show(_ratios(results))


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), sys.argv[2:])
