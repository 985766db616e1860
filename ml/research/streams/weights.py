"""Fitting the weight of poor links: python -m ml.research.streams.weights CORPORA OUT_OF_FOLD.jsonl

Fact-checked corpora hold few sound stories that poor accounts share, so a simulated stream joins them.
"""

import sys
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from ml.corpora.folder import Corpus
from ml.inputs.readable import read_text
from ml.research.streams.corpora import published_ratings, unseen_texts
from ml.research.streams.replay import replayed
from ml.research.streams.simulation import SimulatedSharers
from ml.retrained.fitting import fit_weights
from ml.verdict.detector import Detector
from ml.verdict.evidence import Evidence
from ml.verdict.signals.sharers import GOOD_LINKS_WEIGHT, link_records
from ml.verdict.signals.source import rating_term


def _columns(detector: Detector, labelled: Sequence[tuple[bool, Evidence]]) -> list[list[float]]:
    """For each readable story: its label, its weight, its log-odds without poor links, and their feature."""
    readable = [pair for pair in labelled if not pair[1].unreadable]
    counts, span, rows = np.bincount([is_false for is_false, _ in readable]), detector.limits.span, []
    scores = list(detector.read([evidence for _, evidence in readable], explain=False))
    for (is_false, evidence), score in zip(readable, scores, strict=True):
        assert score
        records, earlier = link_records(evidence), score.log_odds + rating_term(evidence.source, span)
        earlier -= span * GOOD_LINKS_WEIGHT * records.good
        rows.append([is_false, 1_000 / counts[int(is_false)], earlier, span * records.poor])
    return rows


def fit(data: Path, out_of_fold: Path) -> dict[str, float]:
    """Each corpus and each label weighs the same. Every other replayed story is left for measuring."""
    ratings, (stories, text) = published_ratings(data), unseen_texts(data, out_of_fold)
    politifact, gossipcop = (
        list(replayed(Corpus(data / name), ratings))[::2] for name in ("politifact", "gossipcop")
    )
    sharers, detector = SimulatedSharers(politifact), Detector(text)
    stream = [
        (story, sharers.add_to(Evidence(*read_text(story.title, story.text)), story.label == "fake"))
        for story in stories
        if story.corpus != "eudisinfo"  # for measuring only
    ]
    labelled = ([(story.label == "fake", e) for story, e in part] for part in (politifact, gossipcop, stream))
    is_false, weight, earlier, poor = np.concatenate([_columns(detector, part) for part in labelled]).T
    return fit_weights({"POOR_LINKS_WEIGHT": poor}, earlier, is_false > 0, weight)


if __name__ == "__main__":
    for name, value in fit(Path(sys.argv[1]), Path(sys.argv[2])).items():
        print(f"{name} = {value:.1f}")
