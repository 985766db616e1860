from pathlib import Path

import click

from server.settings import Settings
from server.setup import extension


@click.command()
@click.argument("destination", required=False, type=click.Path(file_okay=False, path_type=Path))
def command(destination: Path | None) -> None:
    """Write the browser extension, and print the folder to load.

    The folder and a zip for each browser go in DESTINATION, by default "extension" in the home folder.
    """
    if destination is None:
        home = Settings.load().home
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
        destination = extension.folder_in(home).parent
    folder = extension.write(destination.resolve() / "factlight")
    archives = [extension.archive_path(folder, browser) for browser in extension.FOREIGN_KEYS]
    click.echo(folder)
    for browser, steps in extension.BROWSER_STEPS.items():
        click.echo(f"{browser}: {' '.join(steps)}", err=True)
    click.echo(f"For the stores: {' and '.join(map(str, archives))}", err=True)
