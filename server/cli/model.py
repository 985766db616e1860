import click

from server.cli._home import in_home
from server.cli._output import print_table, when
from server.retraining import versions
from server.retraining.listing import listing


@click.group()
def command() -> None:
    """List model versions, and choose the active one."""


@command.command("list")
@in_home
def list_versions() -> None:
    """List the versions with their figures, newest first."""
    listed = listing()
    rows = [
        (
            "*" * version.active,
            version.name + " (outdated)" * bool(version.outdated),
            when(version.created_at),
            ", ".join(f"{name} {value:.1%}" for name, value in version.headline_figures().items()),
        )
        for version in listed.versions
    ]
    shipped = ("*" * (listed.active == versions.SHIPPED), versions.SHIPPED, "", "")
    print_table(("Active", "Version", "Trained", "On held-out stories"), [*rows, shipped])
    if listed.notice:
        click.echo(listed.notice)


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


@command.command()
@click.argument("name")
@in_home
def delete(name: str) -> None:
    """Delete a version that is not active, with all that it learned."""
    versions.remove(name)
    click.echo(f"{name} is deleted.")
