from contextlib import closing
from pathlib import Path

import click

from ml.records import Result
from ml.tables import RESULT_COLUMNS, result_row
from server.cli._home import in_home
from server.cli._output import format_option, print_records


@click.group()
def command() -> None:
    """Listen to public streams, and check the stories that start to spread."""


def _why(result: Result) -> str:
    return result.error or result.reason or next((signal.sentence for signal in result.signals), "")


@command.command()
@click.argument("corpus", type=click.Path(path_type=Path))
@format_option
@in_home
def replay(corpus: Path, style: str) -> None:
    """Run a corpus through Watch in time order, and print each story's result at its tenth post.

    It uses this home's site ratings and no labels. Nothing is fetched or stored.
    """
    from server.watch.replay import replay

    widths = {"Verdict": 55, "Story": 44, "Why": 0}
    table = (widths, lambda result: (result.headline, result.title or result.url or result.id, _why(result)))
    with closing(replay(corpus)) as results:
        print_records(results, style, table, (RESULT_COLUMNS, result_row))
