"""As an operator would: import four fifths of GossipCop, retrain, and check the other fifth."""

import sys
from collections import defaultdict
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

from benchmarks.processes import factlight, show
from benchmarks.splits import write_part
from ml.corpora.folder import Corpus
from ml.corpora.story import Story
from ml.schema.inputs import MAX_BATCH
from server.database.connection import chunks
from tests.live import LiveServer


def _badges(home: Path, test: list[Story]) -> dict[str, float]:
    """How many of the test stories' sharers have each badge, and how well it fits what they shared."""
    shared: dict[str, dict[str, bool]] = defaultdict(dict)
    for story in test:
        for engagement in story.engagements:
            if engagement.kind != "reply":
                shared[engagement.account][story.story] = story.label == "fake"
    fits = defaultdict(list)
    with LiveServer(home) as server:
        for accounts in chunks(shared, MAX_BATCH):
            for record in server.call("POST", "accounts/lookup", json={"accounts": accounts}).json()[
                "results"
            ]:
                fakes = mean(shared[record["account"]].values())
                fits[record["badge"]].append(fakes if record["badge"] == "not_credible" else 1 - fakes)
    figures = {}
    for badge in ("not_credible", "credible", "strongly_credible"):
        figures[f"{badge} accounts"] = float(len(fits[badge]))
        figures[f"{badge}: test stories that fit (%)"] = 100 * mean(fits[badge])
    return figures


def run(data: Path) -> dict[str, float]:
    corpus = Corpus(data / "gossipcop")
    with TemporaryDirectory() as scratch:
        home = Path(scratch, "home")
        training = write_part(corpus, Path(scratch, "training"), lambda tenth: tenth >= 2)
        testing = write_part(corpus, Path(scratch, "testing"), lambda tenth: tenth < 2)
        imported, retrained = factlight(home, "import", "corpus", training), factlight(home, "retrain")
        checked = factlight(home, "check", testing, "--format", "jsonl")
        test = Corpus(testing).stories()
        right = [
            result["probability"] is not None and (result["probability"] >= 0.5) == (story.label == "fake")
            for story, result in zip(test, checked.rows(), strict=True)
            if any(engagement.kind == "post" for engagement in story.engagements)
        ]
        return {
            "import (s)": imported.seconds,
            "import, peak memory (MB)": imported.megabytes,
            "retrain (s)": retrained.seconds,
            "retrain, peak memory (MB)": retrained.megabytes,
            "check of the test fifth (s)": checked.seconds,
            "test articles with a post": len(right),
            "accuracy from ten posts (%)": 100 * mean(right),
            **_badges(home, test),
        }


if __name__ == "__main__":
    show(run(Path(sys.argv[1])))
