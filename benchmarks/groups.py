"""How well rows are grouped into stories, and how long 100,000 take.

python -m benchmarks.groups CORPORA

Two of CheckThat's posts belong together when they have the same fact-check.
"""

import re
import sys
import time
from collections.abc import Iterator, Sequence
from itertools import combinations, islice
from pathlib import Path

from ml.claims.encoder import Encoder
from ml.claims.groups.sketches import sketch
from ml.claims.groups.stories import group_names
from ml.corpora.folder import Corpus
from ml.research.search_weights import Post, fetched_encoder, posts_of

ROWS = 100_000
SPLITS = (("dev",), ("devtest",), ("train", "dev", "devtest"))


def precision_and_recall(posts: Sequence[Post], encoder: Encoder | None) -> tuple[float, float]:
    names = group_names([sketch(None, None, post.text) for post in posts], encoder)
    pairs = list(combinations(range(len(posts)), 2))
    grouped = {(a, b) for a, b in pairs if names[a] and names[a] == names[b]}
    right = {(a, b) for a, b in pairs if not set(posts[a].check_ids).isdisjoint(posts[b].check_ids)}
    return len(grouped & right) / len(grouped), len(grouped & right) / len(right)


def many_rows(data: Path) -> Iterator[tuple[str | None, str | None, str]]:
    """Real articles, and then their sentences as posts."""
    articles = [
        s for name in ("allsides", "mainstream_2024_2026") for s in Corpus(data / "web" / name).stories()
    ]
    yield from ((story.url, story.title, story.text) for story in articles)
    for story in articles:
        yield from ((None, None, s) for s in re.split(r"(?<=[.?!])\s+", story.text) if 60 < len(s) < 280)


def run(data: Path) -> dict[str, float]:
    figures, rows = {}, list(islice(many_rows(data), ROWS))
    for mode, encoder in (("meaning", fetched_encoder()), ("words alone", None)):
        for splits in SPLITS:
            posts = [post for split in splits for post in posts_of(data, split)]
            name = f"{mode}, {' + '.join(splits)}"
            figures[f"{name}: precision"], figures[f"{name}: recall"] = precision_and_recall(posts, encoder)
        started = time.perf_counter()
        group_names([sketch(*row) for row in rows], encoder)
        figures[f"{mode}: grouping {len(rows):,} rows (s)"] = time.perf_counter() - started
    return figures


if __name__ == "__main__":
    for name, value in run(Path(sys.argv[1])).items():
        print(f"{name}: {value:.3g}")
