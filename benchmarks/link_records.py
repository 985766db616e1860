"""What sharers' links add with no labels: python -m benchmarks CORPORA link_records

It replays each corpus in memory, which gives the verdicts of `factlight watch replay` in much less time.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from sklearn.metrics import roc_auc_score

from ml.corpora.folder import Corpus
from ml.corpora.story import Story
from ml.research.streams.corpora import published_ratings
from ml.research.streams.replay import replayed
from ml.schema.results import Result
from ml.text.model import SHIPPED, TextModel
from ml.verdict.detector import Detector


def figures(stories: Sequence[Story], results: Sequence[Result]) -> dict[str, float]:
    is_fake = [story.label == "fake" for story in stories]
    flagged = Counter(fake for fake, r in zip(is_fake, results, strict=True) if r.verdict == "likely_false")
    return {
        "AUC (%)": 100 * roc_auc_score(is_fake, [result.probability for result in results]),
        "false stories flagged (%)": 100 * flagged[True] / is_fake.count(True),
        "real stories flagged (%)": 100 * flagged[False] / is_fake.count(False),
    }


def run(data: Path) -> dict[str, float]:
    detector, ratings = Detector(TextModel(SHIPPED)), published_ratings(data)
    measured = {}
    for name in ("politifact", "gossipcop"):
        readable = [pair for pair in replayed(Corpus(data / name), ratings) if not pair[1].unreadable]
        stories, batch = zip(*readable, strict=True)
        scores = list(detector.read(batch, explain=False))
        views = {"text and ratings": [replace(e, window=()) for e in batch], "with sharers' links": batch}
        for view, evidence in views.items():
            for figure, value in figures(stories, detector.conclude(evidence, scores)).items():
                measured[f"{name}, {view}: {figure}"] = value
    return measured
