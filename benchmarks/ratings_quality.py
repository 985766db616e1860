"""What the Lin and CRED-1 ratings do to verdicts.

    python -m benchmarks.ratings_quality CORPORA OUT_OF_FOLD.jsonl

The shipped text model has seen `web/`, so those rows take the out-of-fold scores that its training writes.
"""

import sys
from collections.abc import Sequence
from pathlib import Path

from ml.corpora.folder import Corpus
from ml.corpora.story import Story
from ml.inputs.readable import read_text
from ml.research.streams.corpora import published_ratings
from ml.research.text_model.examples import MAINSTREAM_CORPORA
from ml.research.text_model.out_of_fold import OutOfFoldText
from ml.sites.places import FORMER_ADDRESS
from ml.sites.ratings import Ratings
from ml.verdict.detector import Detector
from ml.verdict.evidence import Evidence

DISPUTED = ("foxnews.com", "washingtontimes.com")


def mainstream(data: Path) -> list[Story]:
    return [
        s for name in MAINSTREAM_CORPORA for s in Corpus(data / "web" / name).stories() if s.label == "real"
    ]


def measure(data: Path, out_of_fold: Path) -> dict[str, tuple[int, float, float]]:
    """For each group: its articles, and the share flagged without ratings and with them."""
    real = mainstream(data)
    fake = [story for story in Corpus(data / "web/recovery").stories() if story.label == "fake"]
    text = OutOfFoldText(out_of_fold, real + fake)
    real, fake = text.covered(real), text.covered(fake)
    recent = Corpus(data / "web-eval-only/eudisinfo").stories()
    recent_fake = [story for story in recent if story.label == "fake"]
    groups = {
        "mainstream": real,
        " or ".join(DISPUTED): [story for story in real if story.site in DISPUTED],
        "recovery, false": fake,
        "eudisinfo, false": recent_fake,
        "eudisinfo, false, not at a new address": [s for s in recent_fake if s.site not in FORMER_ADDRESS],
        "eudisinfo, real": [story for story in recent if story.label == "real"],
    }
    detector = Detector(text)
    ratings = published_ratings(data)
    return {
        name: (len(stories), _flagged(detector, stories, Ratings()), _flagged(detector, stories, ratings))
        for name, stories in groups.items()
    }


def _flagged(detector: Detector, stories: Sequence[Story], ratings: Ratings) -> float:
    batch = [
        Evidence(*read_text(s.title, s.text), source=ratings.rate(s.url) if s.url else None) for s in stories
    ]
    return sum(result.verdict == "likely_false" for result in detector.judge(batch, explain=False)) / len(
        batch
    )


if __name__ == "__main__":
    for group, (count, before, after) in measure(Path(sys.argv[1]), Path(sys.argv[2])).items():
        print(f"{group} ({count:,}): {before:.1%} flagged without ratings, {after:.1%} with them")
