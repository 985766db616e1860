from pathlib import Path

import click

from ml.schema.display import counted
from ml.support.errors import InputError
from server.cli._home import in_home, operator
from server.cli._output import plain
from server.cli._progress import counting, run_job
from server.labelling.importing import import_labels
from server.labelling.pages import links_without_text
from server.labelling.sheets import Choices
from server.store.imports import held_message


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--confirm", is_flag=True, help="Apply it even if it contradicts many existing labels.")
@click.option("--fetch", is_flag=True, help="Read the pages of links that have no text, for training.")
@click.option("--sheet", metavar="NAME", help="The sheet to read, where a workbook has several tables.")
@click.option("--link-column", metavar="HEADER", help="The column of the stories' links.")
@click.option("--label-column", metavar="HEADER", help="The column of the labels.")
@in_home
def command(file: Path, confirm: bool, fetch: bool, **choices: str | None) -> None:
    """Import a spreadsheet of links and labels (false, true or satire)."""
    with counting() as report:
        imported = import_labels(file, operator(), report, confirm, Choices.model_construct(None, **choices))
    for line in [*imported.unreadable, *imported.conflicts, imported.summary]:
        click.echo(plain(line))
    if imported.held:
        raise click.ClickException(held_message(imported.id))
    if imported.id:
        click.echo(f"To undo it: factlight labels undo {imported.id}")
    if fetch:
        try:
            click.echo(plain(run_job("read_labelled").message))
        except InputError as error:  # the labels are in, so the command has not failed
            click.echo(plain(error))
    elif unread := len(links_without_text()):
        links = counted(unread, "labelled link has", "labelled links have")
        click.echo(f"{links} no text to train on. Add --fetch to read the pages.")
