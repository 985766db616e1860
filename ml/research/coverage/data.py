"""Rows of the public corpora that coverage is fitted and measured on."""

import gzip
import json
import random
from pathlib import Path
from typing import Any

MAINSTREAM = ("mainstream_2024_2026", "allsides", "health_stories", "bbc_2005", "recovery")

Row = dict[str, Any]


def rows_of(corpora: Path, pattern: str) -> list[Row]:
    """Of the gzipped JSON Lines files that match, shuffled."""
    rows = []
    for path in sorted(corpora.glob(pattern)):
        with gzip.open(path) as lines:
            rows += [json.loads(line) for line in lines]
    return random.Random(0).sample(rows, len(rows))


def mainstream(corpora: Path) -> list[Row]:
    """Sound articles with a headline and a link, one for each headline."""
    rows = [row for name in MAINSTREAM for row in rows_of(corpora, f"web/{name}/articles.jsonl.gz")]
    sound = {
        row["title"]: row for row in rows if row["label"] == "real" and row.get("title") and row.get("url")
    }
    return random.Random(0).sample([*sound.values()], len(sound))
