"""Retraining on a corpus: its time, the cost of serving the model, and what it does to mainstream news.

python -m benchmarks.retraining DATA [CORPUS [MAINSTREAM_ARTICLES [OUT_OF_FOLD.jsonl]]]
python -m benchmarks.retraining DATA --flipped      only the trial of an import that flips 40% of the labels
"""

import csv
import json
import random
import sys
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from benchmarks.splits import write_part
from ml.corpus import Corpus
from ml.detector import Detector
from ml.evidence import Evidence, Story
from ml.retrained.history import History, bare_evidence
from ml.retrained.mainstream import BACKGROUND, mainstream_stories
from ml.retrained.model import LocalModel
from ml.retrained.retraining import retrain
from ml.text.model import TextModel
from ml.text.training.out_of_fold import OutOfFoldText
from ml.urls import url_key, valid_url
from tests.live import factlight

FLIPPED_SHARE = 0.4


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


def on_corpus(
    data: Path, corpus: str = "politifact", articles: int = 300, out_of_fold: str = ""
) -> dict[str, float]:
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
    unseen = mainstream_stories(data / "web")[BACKGROUND:]
    if out_of_fold:
        text = OutOfFoldText(Path(out_of_fold), unseen)
        unseen = text.covered(unseen)
    unseen = random.Random(0).sample(unseen, min(articles, len(unseen)))
    text_alone = [bare_evidence(story) for story in unseen]
    figures |= _verdict_shares("mainstream before retraining", Detector(text), text_alone)
    for name, some in (
        ("mainstream", unseen),
        ("mainstream among strangers", _among_strangers(unseen, shared)),
    ):
        figures |= _verdict_shares(name, Detector(text, model), informed(some))
    elsewhere = [s for s in Corpus(data / "web-eval-only/eudisinfo").stories() if s.label == "fake"]
    for name, local in (("before retraining", None), ("after it", model)):
        figures |= _verdict_shares(
            f"false news from another beat, {name}", Detector(text, local), informed(elsewhere)
        )
    return figures


def _write_flipped(corpus: Corpus, path: Path) -> Path:
    """A sheet of all the corpus's links, some with the wrong label."""
    linked = list({url_key(a.url): a for a in corpus.articles() if a.url and valid_url(a.url)}.values())
    wrong = set(random.Random(0).sample(range(len(linked)), round(FLIPPED_SHARE * len(linked))))
    with path.open("w", encoding="utf-8", newline="") as file:
        rows = [(a.url, (a.label == "real") != (place in wrong)) for place, a in enumerate(linked)]
        csv.writer(file).writerows([("url", "label"), *rows])
    return path


def flipped_labels(data: Path) -> dict[str, float]:
    """With a good model active, the import is held; confirmed, its model is rejected; then it is undone."""
    corpus = Corpus(data / "politifact")
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        watched = write_part(corpus, folder / "watched", lambda tenth: tenth < 2)
        sharers = "\n".join(sorted({e.account for s in Corpus(watched).stories() for e in s.engagements}))

        def command(*arguments: object, refusal: str = "") -> list[str]:
            ran = factlight(folder / "home", *arguments, input=sharers)
            if bool(ran.returncode) != bool(refusal) or refusal not in ran.stderr:
                raise SystemExit(f"{arguments[:2]} ended with {ran.returncode}: {ran.stderr[-500:]}")
            return list(ran.stdout.splitlines())

        def shown() -> dict[str, list[str]]:
            return {
                "check results": command("check", watched, "--format", "jsonl"),
                "account records": command("account", "-", "--format", "jsonl"),
            }

        def changed(when: str) -> dict[str, float]:
            return {
                f"flipped labels {when}: {what} changed, of {len(lines):,}": sum(
                    old != new for old, new in zip(before[what], lines, strict=True)
                )
                for what, lines in shown().items()
            }

        command("import", "corpus", corpus.folder)
        command("retrain")
        before = shown()
        command("import", "labels", _write_flipped(corpus, folder / "flipped.csv"), refusal="2 is held")
        figures = changed("held")
        command("labels", "confirm", 2)
        command("retrain", refusal="clearly worse")
        figures |= changed("confirmed")
        command("labels", "undo", 2)
        return figures | changed("undone")


def run(data: Path) -> dict[str, float]:
    return on_corpus(data) | flipped_labels(data)


if __name__ == "__main__":
    data, options = Path(sys.argv[1]), sys.argv[2:]
    if options == ["--flipped"]:
        figures = flipped_labels(data)
    else:
        corpus, articles, scores = [*options, *["politifact", "300", ""][len(options) :]]
        figures = on_corpus(data, corpus, int(articles), scores)
    print(json.dumps(figures, indent=2))
