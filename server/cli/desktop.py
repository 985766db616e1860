"""factlight desktop"""

import sys
from pathlib import Path

import click

from ml.support.errors import require_extra
from server.settings import Settings


@click.command()
@click.argument("paths", nargs=-1, type=click.Path(exists=True, resolve_path=True, path_type=Path))
def command(paths: tuple[Path, ...]) -> None:
    """Open the analyst's app, on the given files, folder or saved batch.

    It uses the local server, and starts one if none runs.
    """
    require_extra("desktop", "The desktop app")
    from desktop.app import main

    settings = Settings.load()
    settings.home.mkdir(mode=0o700, parents=True, exist_ok=True)
    serve = [sys.executable, "-P", "-m", "server", "serve"]
    sys.exit(main(settings.home, settings.owner_token_file, serve, settings.port, paths))
