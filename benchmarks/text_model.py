"""The text model's size and speed, with its sentences marked."""

import sys
from pathlib import Path
from time import perf_counter

from benchmarks.articles import sample
from ml.text.model import SHIPPED, TextModel


def run(data: Path) -> dict[str, float]:
    articles = [(row.get("title", ""), row["text"]) for row in sample(data, 1_000)]
    started = perf_counter()
    model = TextModel.load()
    loaded = perf_counter()
    model.score(articles)
    return {
        "whole articles a second": len(articles) / (perf_counter() - loaded),
        "load (ms)": 1_000 * (loaded - started),
        "size (MB)": sum(path.stat().st_size for path in SHIPPED.iterdir()) / 1e6,
    }


if __name__ == "__main__":
    for figure, value in run(Path(sys.argv[1])).items():
        print(f"{figure}: {value:.1f}")
