import click

from server.cli._home import in_home
from server.cli._output import print_table, when
from server.retraining import versions
from server.retraining.figures import headline_figures


@click.group()
def command() -> None:
    """List model versions, and choose the active one."""


@command.command("list")
@in_home
def list_versions() -> None:
    """List the versions with their figures, newest first."""
    listed = versions.all_versions()
    rows = [
        (
            "*" * v.active,
            v.name,
            when(v.created_at),
            ", ".join(f"{k} {x:.1%}" for k, x in headline_figures(v).items()),
        )
        for v in listed
    ]
    shipped = ("" if any(v.active for v in listed) else "*", versions.SHIPPED, "", "")
    print_table(("Active", "Version", "Trained", "On held-out stories"), [*rows, shipped])


@command.command()
@click.argument("name")
@in_home
def activate(name: str) -> None:
    """Make a version active; "shipped" leaves only the model that came with Factlight."""
    versions.activate(name)
    click.echo(f"{name} is active.")


@command.command()
@in_home
def rollback() -> None:
    """Go back to the version before the active one."""
    click.echo(f"{versions.roll_back()} is active.")
