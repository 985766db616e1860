"""Running recipes fold by fold. Each fold's predictions are saved, so a stopped run resumes."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypedDict

import numpy as np
import orjson

from ml.corpora.story import Story
from ml.research.evaluation.datasets import Dataset
from ml.research.evaluation.fingerprints import code_digest, digest, file_stamps, stories_digest
from ml.research.evaluation.recipe import Context, Floats, Option, Recipe
from ml.research.evaluation.splits import SPLITS, Fold, default_split, make_folds
from ml.research.evaluation.views import View, as_seen, curve_views, visible
from ml.schema.inputs import DEFAULT_POSTS, MAX_POSTS
from ml.support.errors import InputError
from ml.support.files import replacing


@dataclass(frozen=True)
class Plan:
    cache: Path
    split: str | None = None
    folds: int = 5
    only_folds: int | None = None  # run the first few
    seed: int = 0
    posts: int | None = None
    curves: bool = True
    fresh: bool = False
    options: Mapping[str, Option] = field(default_factory=dict)  # in place of the recipes' defaults

    def __post_init__(self) -> None:
        if self.split and self.split not in SPLITS:
            raise InputError(f'No split is named "{self.split}". There are: {", ".join(SPLITS)}.')
        if self.folds < 2 or (self.only_folds is not None and self.only_folds < 1):
            raise InputError("It takes at least two folds, and at least one must be run.")
        if not 0 <= (self.posts or 0) <= MAX_POSTS:
            raise InputError(f"posts takes a number from 0 to {MAX_POSTS}.")


class Saved(TypedDict):
    notes: list[str]
    views: dict[str, dict[str, list[float | None]]]


@dataclass
class Run:
    """One recipe's predictions for the test sides of all folds, end to end."""

    recipe: Recipe
    split: str
    options: dict[str, Option]
    views: list[View]  # the first is the main one
    stories: list[Story] = field(default_factory=list)
    fold_of: list[int] = field(default_factory=list)
    all_strangers: list[bool] = field(default_factory=list)  # no sharer in the window occurs in training
    saved: list[Saved] = field(default_factory=list)

    def columns(self, view: View) -> dict[str, Floats]:
        parts = [fold["views"][view.name] for fold in self.saved]
        return {name: np.concatenate([np.array(p[name], dtype=float) for p in parts]) for name in parts[0]}

    def probability(self, view: View | None = None) -> Floats:
        return self.columns(view or self.views[0])["probability"]


def options_for(recipe: Recipe, overrides: Mapping[str, Option]) -> dict[str, Option]:
    options = dict(recipe.options)
    for name in options.keys() & overrides.keys():
        kind = type(options[name])
        try:
            value = options[name] = kind(str(overrides[name]))
            if not isinstance(value, str) and not 0 <= value < float("inf"):
                raise ValueError
        except ValueError:
            number = "whole number" if kind is int else "number"
            raise InputError(f'{name} takes a {number} of 0 or more, not "{overrides[name]}".') from None
    return options


def check_overrides(recipes: Sequence[Recipe], overrides: Mapping[str, Option]) -> None:
    known = {name for recipe in recipes for name in options_for(recipe, overrides)}
    if unknown := sorted(overrides.keys() - known):
        raise InputError(
            f'No option is named "{unknown[0]}". These recipes have: {", ".join(sorted(known)) or "none"}.'
        )


def _start(recipe: Recipe, dataset: Dataset, plan: Plan) -> Run:
    whole = recipe.whole_cascade and plan.posts is None
    main = View(DEFAULT_POSTS if plan.posts is None else plan.posts, whole_cascade=whole)
    views = curve_views(main) if plan.curves and recipe.social and dataset.has_posts else [main]
    split = plan.split or recipe.split or default_split(dataset.stories, plan.folds)
    return Run(recipe, split, options_for(recipe, plan.options), views)


def _predict(run: Run, fold: Fold, context: Context) -> Saved:
    predictor = run.recipe.fit(fold.train + (fold.unscored if run.recipe.trains_on_unscored else []), context)
    views = {}
    for view in run.views:
        seen = context.shared(view, lambda: [as_seen(story, view) for story in fold.test])  # noqa: B023
        answer = predictor(seen, view)
        columns = answer if isinstance(answer, Mapping) else {"probability": answer}
        views[view.name] = {
            n: np.asarray(c, dtype=float).reshape(len(seen)).tolist() for n, c in columns.items()
        }
    return Saved(notes=context.notes, views=views)


def _run_fold(run: Run, fold: Fold, fold_key: str, plan: Plan, memory: dict[Hashable, object]) -> Saved:
    context = Context(plan.cache, plan.seed, run.options, fold_memory=memory)
    if not run.recipe.depends_on:
        return _predict(run, fold, context)
    settings = run.recipe.name, run.options, file_stamps(run.options.values()), run.views, plan.seed
    path = plan.cache / "folds" / f"{digest(settings, fold_key, code_digest(run.recipe))}.json"
    if plan.fresh or not path.is_file():
        fresh = orjson.dumps(_predict(run, fold, context))
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as draft:
            draft.write_bytes(fresh)
    saved: Saved = orjson.loads(path.read_bytes())
    return saved


def _all_strangers(fold: Fold, posts: int) -> list[bool]:
    known = {e.account for story in fold.train for e in story.engagements}
    windows = [visible(story.engagements, View(posts)) for story in fold.test]
    return [bool(window) and known.isdisjoint(e.account for e in window) for window in windows]


def run_recipes(
    dataset: Dataset,
    recipes: Sequence[Recipe],
    plan: Plan,
    progress: Callable[[float, str], None] = lambda share, step: None,
) -> list[Run]:
    runs = [_start(recipe, dataset, plan) for recipe in recipes]
    data_key = digest(stories_digest(dataset.stories), stories_digest(dataset.unscored))
    folds = {
        split: make_folds(dataset.stories, split, plan.folds, plan.seed, dataset.unscored)[: plan.only_folds]
        for split in dict.fromkeys(run.split for run in runs)
    }
    steps = sum(len(folds[run.split]) for run in runs)
    for split, split_folds in folds.items():
        for number, fold in enumerate(split_folds):
            fold_key = digest(data_key, [[(s.corpus, s.id) for s in side] for side in fold])
            strangers = _all_strangers(fold, runs[0].views[0].posts)
            memory: dict[Hashable, object] = {}
            for run in (run for run in runs if run.split == split):
                done = sum(len(run.saved) for run in runs)
                progress(done / steps, f"{dataset.name}: {run.recipe.name}, fold {number + 1}")
                run.saved.append(_run_fold(run, fold, fold_key, plan, memory))
                run.stories += fold.test
                run.fold_of += [number] * len(fold.test)
                run.all_strangers += strangers
    return runs
