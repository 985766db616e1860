import sys
from collections.abc import Callable, Iterable, Iterator
from itertools import chain

import click

from ml.inputs.tables import RESULT_COLUMNS, result_row
from ml.schema.inputs import DEFAULT_POSTS, MAX_POSTS
from ml.schema.results import Result
from server.checking.inputs import check_rows, open_input
from server.cli._home import in_home
from server.cli._output import format_option, print_records, say
from server.cli._progress import counting
from server.cli._refitting import refit_if_outdated

_WIDTHS = {"Verdict": 55, "Article": 44, "Why": 0}


def _table_row(result: Result) -> tuple[object, ...]:
    why = result.error or result.reason or next((signal.sentence for signal in result.signals), "")
    name = result.title or result.url or (None if result.part else result.id)
    return (
        result.headline,
        ": ".join(str(word) for word in (result.group, result.part, name) if word is not None),
        why,
    )


def _counted(batches: Iterable[list[Result]], report: Callable[[str, int], None]) -> Iterator[Result]:
    for batch in batches:
        yield from batch
        sys.stdout.flush()
        report("Checked", len(batch))


@click.command()
@click.argument("inputs", metavar="INPUT...", nargs=-1, required=True)
@click.option(
    "--posts",
    type=click.IntRange(0, MAX_POSTS),
    default=DEFAULT_POSTS,
    show_default=True,
    help="How many of the first posts to use; 0 uses none.",
)
@click.option("--groups", is_flag=True, help="Give the rows of one story the same `group`.")
@format_option
@in_home
def command(inputs: tuple[str, ...], posts: int, groups: bool, style: str) -> None:
    """Check links, files (.txt .html .csv .xlsx .xls .ods .jsonl) or corpus folders. Nothing is stored."""
    refit_if_outdated()
    rows = chain.from_iterable([open_input(name, posts, say) for name in inputs])
    with counting(shown=groups or not sys.stdout.isatty()) as report:  # or the rows are the progress
        results: Iterable[Result] = _counted(check_rows(rows, posts, with_text=groups), report)
        if groups:
            from server.checking.groups import grouped

            results, note = grouped(results)
            say(note)
        print_records(results, style, (_WIDTHS, _table_row), (RESULT_COLUMNS, result_row))
