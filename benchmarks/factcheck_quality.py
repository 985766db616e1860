"""How well search finds the right fact-check, and how often ordinary news shows one.

python -m benchmarks.factcheck_quality CORPORA
"""

import json
import random
import sys
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from statistics import fmean

from benchmarks.ratings_quality import mainstream
from ml.errors import InputError
from ml.factchecks.encoder import Encoder, download
from ml.factchecks.files import read_checks
from ml.factchecks.index import WordIndex
from ml.factchecks.published import Published, gist, searchable
from ml.factchecks.search import Search

CHECK_THAT = "factchecks/checkthat2022-2a"
OPENINGS, OPENING_CHARS = 500, 220


def search_over(checks: Sequence[Published], encoder: Encoder | None) -> Search:
    """A check's id is its place in `checks`."""
    index = WordIndex.build(enumerate(searchable(c.claim, c.title, c.subtitle, c.url) for c in checks))
    return Search(
        index, lambda ids: {i: gist(checks[i].claim, checks[i].title) for i in ids}, lambda: encoder
    )


def average_precision(ranking: Sequence[str | None], right: Collection[str]) -> float:
    ranks = [rank for rank, found in enumerate(ranking[:5], 1) if found in right]
    return sum(hits / rank for hits, rank in enumerate(ranks, 1)) / len(right)


def precisions(search: Search, checks: Sequence[Published], queries: Path, shown_only: bool) -> list[float]:
    rows = [json.loads(line) for line in queries.read_bytes().splitlines()]
    rankings = search.related([row["text"] for row in rows], shown_only)
    return [
        average_precision([checks[place].id for place in ranking], set(row["factcheck_ids"]))
        for row, ranking in zip(rows, rankings, strict=True)
    ]


def measure(data: Path, encoder: Encoder | None) -> Iterator[tuple[str, float]]:
    checks = list(read_checks(data / CHECK_THAT / "factchecks.jsonl.gz"))
    search = search_over(checks, encoder)
    for split in ("dev", "devtest"):
        queries = data / CHECK_THAT / f"queries-{split}.jsonl"
        yield f"{split}: MAP@5", fmean(precisions(search, checks, queries, shown_only=False))
        shown = precisions(search, checks, queries, shown_only=True)
        yield f"{split}: right check shown", fmean(map(bool, shown))
        yield f"{split}: MAP@5 of what is shown", fmean(shown)
    news = mainstream(data)
    yield "mainstream headlines that show any", fmean(map(bool, search.related([s.title for s in news])))
    openings = [story.text[:OPENING_CHARS] for story in random.Random(0).sample(news, OPENINGS)]
    yield "their openings, as posts, that show any", fmean(map(bool, search.related(openings)))


if __name__ == "__main__":
    if (files := download()) is None:
        raise InputError("The sentence encoder could not be fetched.")
    for mode, chosen in (("meaning", Encoder(*files)), ("words alone", None)):
        for name, value in measure(Path(sys.argv[1]), chosen):
            print(f"{mode}, {name}: {value:.3f}", flush=True)
