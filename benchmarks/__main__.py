"""python -m benchmarks CORPORA [NAME...]: the named benchmarks, or all."""

import sys
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module
from multiprocessing import get_context
from pathlib import Path

from benchmarks.processes import show

NAMES = (
    *("loaded", "checking", "desktop", "extension", "text_model", "pages", "saved_pages", "appended_text"),
    *("main_job", "retraining", "scaling", "evidence", "collection", "evaluation", "link_records"),
    *("watch", "groups", "desk", "coverage", "readers", "idle"),
)


def main(data: Path, names: list[str]) -> None:
    for name in names or NAMES:
        print(f"\n{name}", flush=True)
        # A process each, so that one benchmark's memory and threads do not weigh on the next.
        with ProcessPoolExecutor(1, get_context("spawn")) as process:
            show(process.submit(import_module(f"benchmarks.{name}").run, data).result())


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), sys.argv[2:])
