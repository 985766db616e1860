"""`factlight evaluate`: measure recipes on corpus folders. It opens no database."""

import shlex
from pathlib import Path
from typing import Any

import click
from rich.console import Console
from rich.markup import escape
from rich.progress import Progress

from ml.schema.inputs import MAX_POSTS
from ml.support.errors import InputError

PIPED_WIDTH = 160


def _overrides(settings: tuple[str, ...]) -> dict[str, str]:
    if bare := [setting for setting in settings if "=" not in setting]:
        raise InputError(f'--set takes NAME=VALUE, not "{bare[0]}".')
    return dict(setting.split("=", 1) for setting in settings)


def _list_recipes(patterns: tuple[str, ...]) -> None:
    from ml.research.evaluation.recipes import find_recipes

    for recipe in find_recipes(patterns or ["*"]):
        options = " ".join(f"{name}={value}" for name, value in recipe.options.items())
        click.echo(f"{recipe.name}: {recipe.summary}" + (f" [{options}]" if options else ""))


class _RemembersArguments(click.Command):
    """The report names the command as it was typed."""

    def parse_args(self, context: click.Context, arguments: list[str]) -> list[str]:
        context.meta[__name__] = shlex.join(["factlight", "evaluate", *arguments])
        return super().parse_args(context, arguments)


@click.command("evaluate", cls=_RemembersArguments)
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
    "--predictions",
    type=click.Path(dir_okay=False, writable=True, path_type=Path),
    help="A .csv or .xlsx file for each article's fold and probability.",
)
@click.option(
    "--format", "output", type=click.Choice(["table", "json"]), default="table", help="What to print."
)
def command(
    corpora: tuple[Path, ...],
    patterns: tuple[str, ...],
    listing: bool,
    settings: tuple[str, ...],
    output: str,
    **keywords: Any,
) -> None:
    """Measure models on labelled corpora, without leaks, and write an HTML report."""
    if listing:
        return _list_recipes(patterns)
    if not corpora:
        raise click.UsageError("Name at least one corpus folder.")
    from ml.research.evaluation import table
    from ml.research.evaluation.evaluating import evaluate

    errors = Console(stderr=True)
    with Progress(
        console=errors, transient=True, redirect_stdout=False, disable=not errors.is_terminal
    ) as bar:
        task = bar.add_task("Reading the corpora", total=1)
        evaluations = evaluate(
            corpora,
            patterns or "detector",
            options=_overrides(settings),
            progress=lambda share, step: bar.update(task, completed=share, description=escape(step)),
            command=click.get_current_context().meta[__name__],
            **keywords,
        )
    if output == "json":
        click.echo(table.to_json(evaluations))
    else:
        Console(width=None if Console().is_terminal else PIPED_WIDTH).print(*map(table.render, evaluations))
    click.echo(f"Report: {keywords['report']}", err=True)
    return None
