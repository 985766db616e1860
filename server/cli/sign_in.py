import click

from server.cli._home import in_home
from server.settings import current_settings
from server.web.security.owner import sign_in_link


@click.command()
@click.option("--port", type=click.IntRange(1, 65535), help="The server's, if you gave it one.")
@in_home
def command(port: int | None) -> None:
    """Print a new link that signs a browser in as the owner. It works once."""
    click.echo(sign_in_link(port or current_settings().port, "/admin"))
