"""Retraining on a corpus: its time, the cost of serving the model, and what it does to mainstream news.

python -m benchmarks.retraining DATA [CORPUS [MAINSTREAM_ARTICLES]]
"""

import json
import random
import sys
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from ml.corpus import Corpus
from ml.detector import Detector
from ml.evidence import Evidence, Story
from ml.local.history import History, bare_evidence
from ml.local.mainstream import BACKGROUND, GUARD, mainstream_stories
from ml.local.model import LocalModel
from ml.local.retraining import retrain
from ml.text.model import TextModel


def _serving_costs(model: LocalModel, evidence: list[Evidence]) -> dict[str, float]:
    start = perf_counter()
    model.terms(evidence, [0.0] * len(evidence))
    middle = perf_counter()
    for one in evidence:
        model.terms([one], [0.0])
    seconds = {"in a batch": middle - start, "one at a time": perf_counter() - middle}
    return {f"local terms, {how} (ms an article)": 1000 * s / len(evidence) for how, s in seconds.items()}


def _among_strangers(stories: list[Story], lenders: list[Story]) -> list[Story]:
    """Each story gets the posts of a labelled one, from accounts that nobody has seen."""
    dice = random.Random(0)
    windows = [window for story in lenders if len(window := bare_evidence(story).window) >= 10]
    return [
        replace(s, engagements=[e._replace(account=f"{e.account}:new") for e in dice.choice(windows)])
        for s in stories
    ]


def _verdict_shares(name: str, detector: Detector, evidence: list[Evidence]) -> dict[str, float]:
    verdicts = [result.verdict for result in detector.judge(evidence, explain=False)]
    return {
        f"{name}, {v} (%)": 100 * verdicts.count(v) / len(verdicts) for v in ("likely_false", "no_warning")
    }


def run(data: Path, corpus: str = "politifact", articles: int = 300) -> dict[str, float]:
    stories, text = Corpus(data / corpus).stories(), TextModel.load()
    with TemporaryDirectory() as folder:
        start = perf_counter()
        outcome = retrain(stories, None, Path(folder), lambda *_: None, text)
        figures = {f"retraining on {corpus} (s)": perf_counter() - start}
        if not outcome.accepted:
            raise SystemExit(outcome.reason)
        start = perf_counter()
        model = LocalModel.load(Path(folder))
        figures["loading the local model (ms)"] = 1000 * (perf_counter() - start)
    history = History(stories)

    def informed(some: list[Story]) -> list[Evidence]:
        return [history.inform(bare_evidence(story), outcome.learned) for story in some]

    shared = [story for story in stories if story.engagements]
    figures |= _serving_costs(model, informed(shared[:200]))
    figures["guard set flagged (%)"] = 100 * outcome.figures["mainstream_flagged"]
    unseen = random.Random(0).sample(mainstream_stories(data / "web")[BACKGROUND + GUARD :], articles)
    text_alone = [bare_evidence(story) for story in unseen]
    figures |= _verdict_shares("mainstream before retraining", Detector(text), text_alone)
    for name, some in (
        ("mainstream", unseen),
        ("mainstream among strangers", _among_strangers(unseen, shared)),
    ):
        figures |= _verdict_shares(name, Detector(text, model), informed(some))
    return figures


if __name__ == "__main__":
    data, corpus, articles = [*sys.argv[1:], *["politifact", "300"][len(sys.argv) - 2 :]]
    print(json.dumps(run(Path(data), corpus, int(articles)), indent=2))
