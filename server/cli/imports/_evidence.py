"""What importing ratings and importing fact-checks have in common."""

from collections.abc import Callable, Sequence

import click
from rich.console import Console

from server.cli._output import plain
from server.evidence.downloads.download import Progress
from server.evidence.downloads.fetching import import_each

origins_argument = click.argument("origins", metavar="[PATH_OR_URL]...", nargs=-1)
force_option = click.option(
    "--force", is_flag=True, help="Accept an edition much shorter than the one in use."
)
stop_option = click.option("--stop-refreshing", is_flag=True, help="Import nothing; stop the weekly fetch.")


def import_with_progress(origins: Sequence[str], import_one: Callable[[str, Progress], str]) -> None:
    outcomes: list[str] = []
    try:
        with Console(stderr=True).status("Importing") as status:
            import_each(
                origins, import_one, lambda done, step: status.update(f"{step} {done:.0%}"), outcomes.append
            )
    finally:
        for outcome in outcomes:
            click.echo(plain(outcome))
