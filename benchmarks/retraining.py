"""Retraining on a corpus: its time, the cost of serving the model, and what it does to other news.

python -m benchmarks.retraining DATA [CORPUS [ARTICLES]]    ARTICLES of each kind of other news; default 300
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
from ml.accounts.engagements import first_posts
from ml.corpora.folder import Corpus
from ml.corpora.story import Story
from ml.inputs.urls import url_key, valid_url
from ml.retrained.history import History, bare_evidence
from ml.retrained.mainstream import ARTICLES, mainstream_stories
from ml.retrained.model import RetrainedModel
from ml.retrained.retraining import retrain
from ml.schema.inputs import DEFAULT_POSTS
from ml.schema.results import Result
from ml.text.model import TextModel
from ml.verdict.detector import Detector
from ml.verdict.evidence import Evidence
from tests.live import factlight

FLIPPED_SHARE = 0.4


def _serving_costs(model: RetrainedModel, evidence: list[Evidence]) -> dict[str, float]:
    start = perf_counter()
    model.terms(evidence, [0.0] * len(evidence))
    middle = perf_counter()
    for one in evidence:
        model.terms([one], [0.0])
    seconds = {"in a batch": middle - start, "one at a time": perf_counter() - middle}
    return {f"retrained terms, {how} (ms an article)": 1000 * s / len(evidence) for how, s in seconds.items()}


def _other_news(data: Path) -> dict[str, list[Story]]:
    """None of it is among the mainstream articles that retraining learns from."""

    def labelled(folder: str, label: str) -> list[Story]:
        return [story for story in Corpus(data / folder).stories() if story.label == label]

    mainstream = mainstream_stories(data / "web")[ARTICLES:]
    return {
        "mainstream": mainstream,
        "entertainment": [story for story in mainstream if story.site == "variety.com"],
        "lifestyle": labelled("web/lifestyle", "real"),
        "columns": labelled("web/columns", "real"),
        "true celebrity stories": labelled("web/celebrity", "real"),
        "false news from another beat": labelled("web-eval-only/eudisinfo", "fake"),
    }


def _shares(name: str, results: list[Result]) -> dict[str, float]:
    verdicts = [result.verdict for result in results]
    return {
        f"{name}, {v} (%)": 100 * verdicts.count(v) / len(verdicts) for v in ("no_warning", "likely_false")
    }


def on_corpus(data: Path, corpus: str = "politifact", articles: int = 300) -> dict[str, float]:
    stories, text, dice = Corpus(data / corpus).stories(), TextModel.load(), random.Random(0)
    start = perf_counter()
    outcome = retrain(stories, text, None, lambda *_: None)
    figures = {f"retraining on {corpus} (s)": perf_counter() - start}
    if not outcome.files:
        raise SystemExit(outcome.reason)
    model, history = RetrainedModel.from_files(outcome.files), History(stories)
    shared = [story for story in stories if story.engagements]
    figures |= _serving_costs(model, history.inform([bare_evidence(story) for story in shared[:200]]))

    # Each article borrows the first posts of a labelled story, from accounts that nobody has seen.
    windows = [first_posts(story.engagements, DEFAULT_POSTS) for story in shared]
    strangers = [
        [e._replace(account=f"{e.account}:new") for e in w] for w in windows if len(w) == DEFAULT_POSTS
    ]
    shipped, retrained = Detector(text), Detector(text, model)
    for name, news in _other_news(data).items():
        alone = [bare_evidence(story) for story in dice.sample(news, min(articles, len(news)))]
        among_strangers = history.inform([replace(e, window=dice.choice(strangers)) for e in alone])
        scores = list(shipped.read(alone, explain=False))
        figures |= _shares(f"{name}, on a new install", shipped.conclude(alone, scores))
        figures |= _shares(f"{name}, after {corpus}", retrained.conclude(among_strangers, scores))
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
        command("retrain", refusal="is worse than")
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
        corpus, articles = [*options, *["politifact", "300"][len(options) :]]
        figures = on_corpus(data, corpus, int(articles))
    print(json.dumps(figures, indent=2))
