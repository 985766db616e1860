"""One whole evaluation, for `factlight evaluate` and `factlight.evaluate` alike."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from math import isnan
from pathlib import Path

from platformdirs import user_cache_path

from ml.inputs.tables import write_table
from ml.research.evaluation.datasets import load_datasets
from ml.research.evaluation.recipe import Option, Recipe
from ml.research.evaluation.recipes import find_recipes
from ml.research.evaluation.report import html_report
from ml.research.evaluation.runner import Plan, Run, check_overrides, run_recipes
from ml.research.evaluation.summary import Evaluation, summarise
from ml.support.errors import InputError
from ml.support.files import replacing

PREDICTION_COLUMNS = ("corpus", "id", "story", "label", "recipe", "fold", "probability")


def evaluate(
    corpus: str | Path | Sequence[str | Path],
    recipes: str | Recipe | Sequence[str | Recipe] = "detector",
    *,
    options: Mapping[str, Option] | None = None,
    split: str | None = None,
    folds: int = 5,
    only_folds: int | None = None,
    sample: int | None = None,
    posts: int | None = None,
    curves: bool = True,
    pool: bool = False,
    seed: int = 0,
    cache: str | Path | None = None,
    fresh: bool = False,
    report: str | Path | None = None,
    predictions: str | Path | None = None,
    progress: Callable[[float, str], None] = lambda share, step: None,
    command: str | None = None,
) -> list[Evaluation]:
    """Measure recipes on corpus folders, without leaks. Each corpus with posts gets its own evaluation.

    A recipe is a name from `factlight evaluate --list`, or a `Recipe` of your own. The keywords are that
    command's options, with `options` for `--set`. `report` is an HTML file to write, and `predictions` a
    .csv or .xlsx file for each article's fold and probability. `command` is how the report names this call.
    """
    folders = [Path(folder) for folder in ([corpus] if isinstance(corpus, str | Path) else corpus)]
    chosen = find_recipes([recipes] if isinstance(recipes, str | Recipe) else recipes)
    cache = Path(cache or user_cache_path("factlight") / "evaluation")
    plan = Plan(cache, split, folds, only_folds, seed, posts, curves, fresh, options or {})
    check_overrides(chosen, plan.options)
    _check_outputs(report, predictions)
    command = command or _call(folders, chosen, plan, sample=sample, pool=pool)

    evaluations, rows = [], list[Sequence[object]]()
    for dataset in load_datasets(folders, pool, sample, seed):
        runs = run_recipes(dataset, chosen, plan, progress)
        evaluations.append(summarise(dataset, runs, seed, command))
        rows += _predictions(runs)
    if predictions:
        write_table(predictions, PREDICTION_COLUMNS, rows, Path(predictions).suffix[1:].lower())
    if report:
        with replacing(Path(report)) as draft:
            draft.write_text(html_report(evaluations), encoding="utf-8")
    return evaluations


def _check_outputs(report: str | Path | None, predictions: str | Path | None) -> None:
    """Before the work, which may take hours."""
    for path in map(Path, filter(None, (report, predictions))):
        if not path.parent.is_dir():
            raise InputError(f"{path.name} cannot be written: there is no folder {path.parent}.")
    if predictions and Path(predictions).suffix.lower() not in (".csv", ".xlsx"):
        raise InputError(f"Predictions are written as .csv or .xlsx, and {predictions} is neither.")


def _call(folders: Sequence[Path], recipes: Sequence[Recipe], plan: Plan, **more: object) -> str:
    usual = vars(Plan(plan.cache))
    changed = {name: value for name, value in vars(plan).items() if value != usual[name]}
    changed |= {name: value for name, value in more.items() if value}
    keywords = "".join(f", {name}={value!r}" for name, value in changed.items())
    return f"factlight.evaluate({[*map(str, folders)]}, {[recipe.name for recipe in recipes]}{keywords})"


def _predictions(runs: Iterable[Run]) -> Iterator[Sequence[object]]:
    for run in runs:
        for story, fold, found in zip(run.stories, run.fold_of, run.probability().tolist(), strict=True):
            probability = None if isnan(found) else found
            yield story.corpus, story.id, story.story, story.label, run.recipe.name, fold + 1, probability
