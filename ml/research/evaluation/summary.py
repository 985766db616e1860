"""From predictions to the figures that the table, the report and the JSON output all show."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib.metadata import version
from typing import NamedTuple

import numpy as np

from ml.research.evaluation.datasets import Dataset
from ml.research.evaluation.recipe import ANY_CORPUS, Option, is_fake
from ml.research.evaluation.runner import Run
from ml.research.evaluation.splits import SPLITS
from ml.research.evaluation.views import View
from ml.research.papers.points import tier_shares
from ml.support import metrics
from ml.support.metrics import Bin, Estimate


@dataclass(frozen=True)
class Slice:
    """Accuracy under one view, or on one part of the articles."""

    name: str
    articles: int
    accuracy: float
    auc: float


class Point(NamedTuple):
    at: int
    accuracy: float


@dataclass(frozen=True)
class Summary:
    recipe: str
    description: str
    method: str
    options: Mapping[str, Option]
    notes: list[str]
    articles: int
    unscored: int
    majority: float
    metrics: dict[str, Estimate]
    fold_auc: float  # the mean over folds, which ignores shifts between events
    ece: float
    published: Mapping[str, float]
    confusion: list[list[int]]
    calibration: list[Bin]
    by_posts: list[Point]
    by_minutes: list[Point]
    slices: list[Slice]
    figures: Mapping[str, float]


@dataclass(frozen=True)
class Evaluation:
    corpus: str
    articles: int
    fake: int
    available: int
    seed: int
    tiers: dict[str, float]
    results: list[Summary]
    version: str  # of Factlight
    command: str


def _slice(run: Run, name: str, view: View, chosen: Sequence[bool] | None = None) -> Slice:
    rows = np.ones(len(run.stories), dtype=bool) if chosen is None else np.array(chosen)
    scores = metrics.scores(is_fake(run.stories)[rows], run.probability(view)[rows])
    return Slice(name, int(rows.sum()), scores["accuracy"], scores["auc"])


def _parts(run: Run) -> list[Slice]:
    main, parts = run.views[0], []
    if run.recipe.social and any(run.all_strangers):
        named = {View(0): "no sharer known, 0 posts", View(main.posts): "no sharer known"}
        parts += [_slice(run, named[view], view, run.all_strangers) for view in run.views if view in named]
    owners = [story.story if run.split == "event" else story.corpus for story in run.stories]
    if len(set(owners)) > 1:
        parts += [_slice(run, name, main, [o == name for o in owners]) for name in sorted(set(owners))]
    return parts


def _fold_auc(run: Run) -> float:
    folds = [_slice(run, "", run.views[0], [f == fold for f in run.fold_of]) for fold in set(run.fold_of)]
    defined = [fold.auc for fold in folds if not np.isnan(fold.auc)]
    return float(np.mean(defined)) if defined else float("nan")


def _method(run: Run, dataset: Dataset) -> str:
    method = SPLITS[run.split] + (f" ({len(run.saved)} run)" if run.split not in ("time", "holdout") else "")
    return f"{method}; {run.views[0].name}" if run.recipe.social and dataset.has_posts else method


def summarise_run(run: Run, dataset: Dataset, seed: int) -> Summary:
    fake, probability = is_fake(run.stories), run.probability()
    views = {view: _slice(run, view.name, view) for view in run.views} if len(run.views) > 1 else {}
    return Summary(
        recipe=run.recipe.name,
        description=run.recipe.summary,
        method=_method(run, dataset),
        options=run.options,
        notes=list(dict.fromkeys(note for fold in run.saved for note in fold["notes"])),
        articles=len(fake),
        unscored=int(np.isnan(probability).sum()),
        majority=float(max(fake.mean(), 1 - fake.mean())),
        metrics=metrics.estimates(fake, probability, [story.story for story in run.stories], seed),
        fold_auc=_fold_auc(run),
        ece=metrics.calibration_error(fake, probability),
        published=run.recipe.published.get(dataset.name, run.recipe.published.get(ANY_CORPUS, {})),
        confusion=metrics.confusion(fake, probability).astype(int).tolist(),
        calibration=metrics.calibration(fake, probability),
        by_posts=sorted(Point(v.posts, s.accuracy) for v, s in views.items() if v == View(v.posts)),
        by_minutes=[Point(v.minutes, s.accuracy) for v, s in views.items() if v.minutes is not None],
        slices=[*views.values(), *_parts(run)],
        figures=run.recipe.figures(run.stories, run.columns(run.views[0])) if run.recipe.figures else {},
    )


def summarise(dataset: Dataset, runs: Sequence[Run], seed: int = 0, command: str = "") -> Evaluation:
    return Evaluation(
        corpus=dataset.name,
        articles=len(dataset.stories),
        fake=int(is_fake(dataset.stories).sum()),
        available=dataset.available,
        seed=seed,
        tiers=tier_shares(dataset.stories),
        results=[summarise_run(run, dataset, seed) for run in runs],
        version=version("factlight"),
        command=command,
    )
