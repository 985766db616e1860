"""How long `factlight evaluate` takes on PolitiFact: python -m benchmarks.evaluation DATA"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from ml.research.evaluation.datasets import load_datasets
from ml.research.evaluation.recipes import find_recipes
from ml.research.evaluation.report import html_report
from ml.research.evaluation.runner import Plan, run_recipes
from ml.research.evaluation.summary import summarise


def run(data: Path) -> dict[str, float]:
    start = perf_counter()
    [dataset] = load_datasets([data / "politifact"])
    figures = {"evaluate: read PolitiFact (s)": perf_counter() - start}
    recipes = find_recipes(["paper2-forest-counts-1-credibility"])
    with TemporaryDirectory() as cache:
        for name in ("the second paper's best recipe, with its report", "the same, from the cache"):
            start = perf_counter()
            html_report([summarise(dataset, run_recipes(dataset, recipes, Plan(Path(cache))))])
            figures[f"evaluate: {name} (s)"] = perf_counter() - start
    return figures


if __name__ == "__main__":
    for figure, value in run(Path(sys.argv[1])).items():
        print(f"{figure}: {value:.2f}")
