"""What importing ratings, fact-checks and news have in common."""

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
stop_option = click.option("--stop-refreshing", is_flag=True, help="Import nothing; stop keeping them fresh.")


def import_with_progress(origins: Sequence[str], import_one: Callable[[str, Progress], str]) -> None:
    outcomes: list[str] = []
    console, announced = Console(stderr=True), set[str]()
    try:
        with console.status("Importing") as status:

            def show(done: float, step: str) -> None:
                status.update(f"{step} {done:.0%}")
                # A download's size is worth a line of its own, also in a log.
                if step.endswith("MB)") and step not in announced:
                    announced.add(step)
                    console.print(step, markup=False, highlight=False)

            import_each(origins, import_one, show, outcomes.append)
    finally:
        for outcome in outcomes:
            click.echo(plain(outcome))
