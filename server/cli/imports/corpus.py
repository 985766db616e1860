from pathlib import Path

import click

from ml.corpora.folder import Corpus
from server.cli._home import in_home, operator
from server.cli._progress import counting
from server.store.corpora import import_corpus


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--name", help="What its rows are keyed under. Default: the folder's name.")
@in_home
def command(folder: Path, name: str | None) -> None:
    """Import a corpus folder for training and track records. Importing it again adds nothing."""
    with counting() as report:
        imported = import_corpus(Corpus(folder, name), operator(), report)
    click.echo(imported)
