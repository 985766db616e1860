from pathlib import Path

import click

from server.cli._home import in_home, operator
from server.cli._output import plain
from server.cli._progress import counting, run_job
from server.labelling.importing import import_labels, links_without_text
from server.store.imports import held_message


@click.command()
@click.argument("sheet", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--confirm", is_flag=True, help="Apply it even if it contradicts many existing labels.")
@click.option("--fetch", is_flag=True, help="Read the pages of links that have no text, for training.")
@in_home
def command(sheet: Path, confirm: bool, fetch: bool) -> None:
    """Import a spreadsheet of links and labels (false, true or satire)."""
    with counting() as report:
        imported = import_labels(sheet, operator(), report, confirm)
    for line in imported.unreadable + imported.conflicts:
        click.echo(plain(line))
    click.echo(imported.summary)
    if imported.held:
        raise click.ClickException(held_message(imported.id))
    if imported.id:
        click.echo(f"To undo it: factlight labels undo {imported.id}")
    if fetch:
        click.echo(
            "Read {read:,} pages; {unread:,} could not be read.".format(
                **run_job("read_labelled").result or {}
            )
        )
    elif unread := len(links_without_text()):
        click.echo(f"{unread:,} labelled links have no text to train on. Add --fetch to read their pages.")
