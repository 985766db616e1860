import sys
from collections.abc import Callable, Iterable, Iterator
from itertools import chain

import click

from ml.inputs.tables import RESULT_COLUMNS, result_row
from ml.schema.inputs import DEFAULT_POSTS, MAX_POSTS
from ml.schema.results import Result
from server.checking.inputs import check_rows, open_input
from server.checking.parts import reading_context
from server.cli._home import in_home
from server.cli._output import format_option, print_records, say
from server.cli._progress import counting
from server.cli._refitting import refit_if_outdated
from server.cli._results import print_results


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
    """Check links, files and folders. Nothing is stored.

    A file may be a picture, a PDF, a recording, a WhatsApp or Telegram export, a table, a saved page,
    JSON Lines or text. The count of what could not be read, or was only a greeting, goes to stderr.
    """
    refit_if_outdated()
    context = reading_context(note=say)
    with counting(shown=groups or not sys.stdout.isatty()) as report:  # or the rows are the progress
        context.progress = lambda done, message: report("Reading", 0)
        rows = chain.from_iterable([open_input(name, posts, context, len(inputs) > 1) for name in inputs])
        results: Iterable[Result] = _counted(check_rows(rows, posts, with_text=groups), report)
        if groups:
            from server.checking.groups import grouped

            results, note = grouped(results)
            say(note)
        print_records(results, style, print_results, (RESULT_COLUMNS, result_row))
    if context.tally.has_unchecked:
        say(context.tally.summary)
