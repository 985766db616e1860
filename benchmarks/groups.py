"""How well rows are grouped into stories, and how long many take.

python -m benchmarks.groups CORPORA [ROWS]

Two posts belong together when they have the same fact-check. ROWS are timed, 5,000 by default.
"""

import sys
import time
from collections.abc import Iterator, Sequence
from itertools import combinations, islice
from pathlib import Path

from ml.claims.groups.sketches import sketch
from ml.claims.groups.stories import group_names
from ml.claims.models.runtime import Models, default_cache_folder, models_in
from ml.corpora.folder import Corpus
from ml.inputs.sentences import split_sentences
from ml.research.claims.data import ClaimData, Pair


def precision_and_recall(posts: Sequence[Pair], models: Models | None) -> tuple[float, float]:
    names = group_names([sketch(None, None, post.text) for post in posts], models)
    pairs = list(combinations(range(len(posts)), 2))
    grouped = {(a, b) for a, b in pairs if names[a] and names[a] == names[b]}
    right = {(a, b) for a, b in pairs if posts[a].check.id == posts[b].check.id}
    return len(grouped & right) / len(grouped), len(grouped & right) / len(right)


def many_rows(data: Path) -> Iterator[tuple[str | None, str | None, str]]:
    """Real articles, and then their sentences as posts."""
    articles = [
        s for name in ("allsides", "mainstream_2024_2026") for s in Corpus(data / "web" / name).stories()
    ]
    yield from ((story.url, story.title, story.text) for story in articles)
    for story in articles:
        yield from ((None, None, s) for s in split_sentences(story.text) if 60 < len(s) < 280)


def run(data: Path, count: int = 5_000) -> dict[str, float]:
    figures, rows = {}, list(islice(many_rows(data), count))
    posts = ClaimData(data, held_out=True).snopes_posts()
    for mode, models in (("meaning", models_in(default_cache_folder())), ("words alone", None)):
        figures[f"{mode}: precision"], figures[f"{mode}: recall"] = precision_and_recall(posts, models)
        started = time.perf_counter()
        group_names([sketch(*row) for row in rows], models)
        figures[f"{mode}: grouping {len(rows):,} rows (s)"] = time.perf_counter() - started
    return figures


if __name__ == "__main__":
    for name, value in run(Path(sys.argv[1]), *map(int, sys.argv[2:])).items():
        print(f"{name}: {value:.3g}")
