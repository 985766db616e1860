"""How many of Watch's alerts are right on a stream where one story in fifty is false.

python -m benchmarks.alerts CORPORA OUT_OF_FOLD.jsonl

The texts are real, and each is scored by a model that never read its publisher. The site ratings and the
accounts' records are real too. Who shares each story is simulated, and so is the share of false ones, by
weighting. No fact-check is imported, so every alert rests on two warning signs.
"""

import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from statistics import fmean

from benchmarks.processes import show
from ml.accounts.engagements import Engagement
from ml.accounts.link_records import RatedLink, link_record
from ml.corpora.folder import Corpus
from ml.inputs.readable import read_text
from ml.research.streams.corpora import published_ratings, unseen_texts
from ml.research.streams.replay import replayed
from ml.research.streams.simulation import SimulatedSharers
from ml.schema.results import Result
from ml.verdict.detector import Detector
from ml.verdict.evidence import Evidence
from ml.verdict.rules.alerts import deserves_alert

FALSE_SHARE = 0.02
STRANGERS = [Engagement(f"x:{place}") for place in range(10)]
SIX_LOW_RATED = link_record([RatedLink(str(n), f"{n}.test", 0.1, "low") for n in range(6)], None, ())


def _is_flagged(result: Result) -> bool:
    return result.verdict == "likely_false"


def _at_the_real_rate(name: str, is_false: Sequence[bool], raised: Sequence[bool]) -> dict[str, float]:
    caught, wrong = (
        fmean(r for f, r in zip(is_false, raised, strict=True) if f == side) for side in (True, False)
    )
    right = FALSE_SHARE * caught / (FALSE_SHARE * caught + (1 - FALSE_SHARE) * wrong)
    return {
        f"{name}: right (%)": 100 * right,
        f"{name}: of false stories (%)": 100 * caught,
        f"{name}: of 10,000 sound stories": 10_000 * wrong,
    }


def measure(data: Path, out_of_fold: Path) -> dict[str, float]:
    ratings, (stories, text) = published_ratings(data), unseen_texts(data, out_of_fold)
    # The weights were fitted with the other half of these sharers.
    sharers = SimulatedSharers(list(replayed(Corpus(data / "politifact"), ratings))[1::2], seed=1)
    detector, is_false = Detector(text), [story.label == "fake" for story in stories]
    bare = [Evidence(*read_text(story.title, story.text)) for story in stories]
    scores = list(detector.read(bare, explain=False))
    unrated = list(map(sharers.add_to, bare, is_false))
    rated = [
        replace(e, source=ratings.rate(s.url) if s.url else None)
        for s, e in zip(stories, unrated, strict=True)
    ]
    known = [bool(record.rated_links) for evidence in unrated for record in evidence.links.values()]
    figures = {"sound stories": is_false.count(False), "false stories": sum(is_false)}
    measured = {**figures, "sharers with a record (%)": 100 * fmean(known)}
    for name, batch in (("at their own addresses", rated), ("at unrated addresses", unrated)):
        results = detector.conclude(batch, scores)
        measured |= _at_the_real_rate(f"{name}, alerts", is_false, list(map(deserves_alert, results)))
        measured |= _at_the_real_rate(f"{name}, flags", is_false, list(map(_is_flagged, results)))
    for name, links in (("ten strangers", {}), ("one poor sharer in ten", {"x:0": SIX_LOW_RATED})):
        results = detector.conclude([replace(e, window=STRANGERS, links=links) for e in bare], scores)
        sound = [_is_flagged(result) for result, false in zip(results, is_false, strict=True) if not false]
        measured[f"sound stories flagged with {name} (%)"] = 100 * fmean(sound)
    return measured


if __name__ == "__main__":
    show(measure(Path(sys.argv[1]), Path(sys.argv[2])))
