"""What a user would otherwise run: a `transformers` pipeline with RoBERTa-base."""

import json
import sys
from pathlib import Path
from statistics import quantiles
from tempfile import TemporaryDirectory

from benchmarks.articles import sample
from benchmarks.processes import show, timed, write_rows

ARTICLES = 40  # it reads at most 512 tokens of each, so its rate settles quickly
# Its classification head is untrained, which changes no timing.
_PROGRAM = """
import json, sys, time
from transformers import pipeline
classify = pipeline("text-classification", "FacebookAI/roberta-base", device="cpu")
for line in open(sys.argv[1], encoding="utf-8"):
    article, started = json.loads(line), time.perf_counter()
    classify(article.get("title", "") + "\\n" + article["text"], truncation=True)
    print(time.perf_counter() - started)
"""


def run(data: Path) -> dict[str, float]:
    articles = sample(data, ARTICLES)
    with TemporaryDirectory() as scratch:
        many = timed([sys.executable, "-c", _PROGRAM, write_rows(Path(scratch, "many.jsonl"), articles)])
        one = timed([sys.executable, "-c", _PROGRAM, write_rows(Path(scratch, "one.jsonl"), articles[:1])])
    seconds = [json.loads(line) for line in many.output.split()]
    return {
        "articles a second, once loaded": len(seconds) / sum(seconds),
        "one article, 95th percentile (ms)": 1000 * quantiles(seconds, n=20)[-1],
        "start to first verdict (s)": one.seconds,
        "peak memory (MB)": many.megabytes,
    }


if __name__ == "__main__":
    show(run(Path(sys.argv[1])))
