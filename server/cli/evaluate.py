"""`factlight evaluate`: measure recipes on corpus folders. It opens no database."""

from pathlib import Path
from typing import Any

import click
from platformdirs import user_cache_path
from rich.console import Console
from rich.markup import escape
from rich.progress import Progress

from ml.errors import InputError
from ml.records import MAX_POSTS

PIPED_WIDTH = 160


def _overrides(settings: tuple[str, ...]) -> dict[str, str]:
    if bare := [setting for setting in settings if "=" not in setting]:
        raise InputError(f'--set takes NAME=VALUE, not "{bare[0]}".')
    return dict(setting.split("=", 1) for setting in settings)


def _list_recipes(patterns: tuple[str, ...]) -> None:
    from ml.evaluation.recipes import find_recipes

    for recipe in find_recipes(patterns or ["*"]):
        options = " ".join(f"{name}={value}" for name, value in recipe.options.items())
        click.echo(f"{recipe.name}: {recipe.summary}" + (f" [{options}]" if options else ""))


@click.command("evaluate")
@click.argument(
    "corpora", metavar="CORPUS...", nargs=-1, type=click.Path(exists=True, file_okay=False, path_type=Path)
)
@click.option(
    "--recipe",
    "patterns",
    metavar="NAME",
    multiple=True,
    help="A name, a family or a wildcard; repeatable. Default: detector.",
)
@click.option("--list", "listing", is_flag=True, help="List the recipes and their options.")
@click.option("--set", "settings", metavar="NAME=VALUE", multiple=True, help="Change a recipe's option.")
@click.option(
    "--split",
    type=click.Choice(["story", "publisher", "event", "time", "holdout"]),
    help="Default: the one that suits the recipe and the corpus.",
)
@click.option(
    "--folds",
    type=click.IntRange(2, 100),
    default=5,
    show_default=True,
    help="For splits by story or publisher.",
)
@click.option("--only-folds", type=click.IntRange(1), help="Run only this many of the folds.")
@click.option("--sample", type=click.IntRange(10), help="Use this many articles, chosen at random.")
@click.option(
    "--posts", type=click.IntRange(0, MAX_POSTS), help="Posts shown of each test story. Default: 10."
)
@click.option("--curves/--no-curves", default=True, help="Also score fewer posts and earlier moments.")
@click.option("--pool", is_flag=True, help="Treat all corpora as one. Text-only ones always are.")
@click.option(
    "--seed",
    type=click.IntRange(0, 2**31),
    default=0,
    show_default=True,
    help="For splits, samples and models.",
)
@click.option(
    "--cache",
    type=click.Path(file_okay=False, path_type=Path),
    envvar="FACTLIGHT_EVALUATION_CACHE",
    default=user_cache_path("factlight") / "evaluation",
    help="Folder for finished folds and sentence vectors.",
)
@click.option("--fresh", is_flag=True, help="Fit again, even where a fold is finished.")
@click.option(
    "--report",
    type=click.Path(dir_okay=False, writable=True, path_type=Path),
    default="evaluation.html",
    show_default=True,
    help="Where to write the HTML report.",
)
@click.option(
    "--format", "output", type=click.Choice(["table", "json"]), default="table", help="What to print."
)
def command(
    corpora: tuple[Path, ...],
    patterns: tuple[str, ...],
    listing: bool,
    settings: tuple[str, ...],
    sample: int | None,
    pool: bool,
    report: Path,
    output: str,
    **planned: Any,
) -> None:
    """Measure models on labelled corpora, without leaks, and write an HTML report."""
    if listing:
        return _list_recipes(patterns)
    if not corpora:
        raise click.UsageError("Name at least one corpus folder.")
    if not report.parent.is_dir():
        raise InputError(f"The report cannot be written: there is no folder {report.parent}.")
    from ml.evaluation import table
    from ml.evaluation.datasets import load_datasets
    from ml.evaluation.recipes import find_recipes
    from ml.evaluation.report import html_report
    from ml.evaluation.runner import Plan, check_overrides, run_recipes
    from ml.evaluation.summary import summarise

    recipes = find_recipes(patterns or ["detector"])
    plan = Plan(overrides=_overrides(settings), **planned)
    check_overrides(recipes, plan.overrides)
    evaluations = []
    errors = Console(stderr=True)
    with Progress(
        console=errors, transient=True, redirect_stdout=False, disable=not errors.is_terminal
    ) as bar:
        task = bar.add_task("Reading the corpora", total=1)

        def progress(share: float, step: str) -> None:
            bar.update(task, completed=share, description=escape(step))

        for dataset in load_datasets(corpora, pool, sample, plan.seed):
            evaluations.append(summarise(dataset, run_recipes(dataset, recipes, plan, progress), plan.seed))
    if output == "json":
        click.echo(table.to_json(evaluations))
    else:
        Console(width=None if Console().is_terminal else PIPED_WIDTH).print(*map(table.render, evaluations))
    report.write_text(html_report(evaluations), encoding="utf-8")
    click.echo(f"Report: {report}", err=True)
    return None
