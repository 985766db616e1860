import sys

import click

from server.cli._home import in_home
from server.cli._output import print_table, when
from server.labelling.outcomes import write_outcomes
from server.store import imports

import_id = click.argument("import_id", metavar="ID", type=click.IntRange(1, 2**31 - 1))


@click.group()
def command() -> None:
    """List, confirm and undo imports of labels."""


@command.command("imports")
@in_home
def list_imports() -> None:
    """List the imports that brought labels."""
    found = [(i.id, i.name, i.state, i.set_by, when(i.set_at), i.summary) for i in imports.history()]
    print_table(("Id", "Name", "State", "By", "When", "Summary"), found)


@command.command()
@import_id
@in_home
def rows(import_id: int) -> None:
    """Print what became of each row of an imported sheet, as CSV."""
    write_outcomes(imports.find(import_id), sys.stdout.buffer)


@command.command()
@import_id
@in_home
def confirm(import_id: int) -> None:
    """Let the labels of a held or undone import count."""
    imports.confirm(import_id)
    click.echo(f"The labels of import {import_id} now count.")


@command.command()
@import_id
@in_home
def undo(import_id: int) -> None:
    """Stop an import's labels counting, which restores those before it."""
    imports.undo(import_id)
    click.echo(f"Import {import_id} is undone.")
