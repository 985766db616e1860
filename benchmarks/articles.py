"""The real articles that every benchmark times."""

import random
from pathlib import Path
from typing import Any

from ml.corpora.folder import Corpus

# The text model is quickest on what it trained on, so these are corpora that it never saw.
CORPORA = ("web-eval-only/eudisinfo", "politifact", "gossipcop")


def sample(data: Path, count: int) -> list[dict[str, Any]]:
    """Whole articles as HTTP bodies, mixed from politics and celebrity news; repeated past a few thousand."""
    rng = random.Random(0)
    pool = []
    for name in CORPORA:
        whole = [a for a in Corpus(data / name).articles() if len(a.text or "") > 500]
        pool += rng.sample(whole, min(len(whole), 1_500))
    rng.shuffle(pool)
    return [
        {"id": str(number)}
        | pool[number % len(pool)].model_dump(include={"url", "title", "text"}, exclude_none=True)
        for number in range(count)
    ]
