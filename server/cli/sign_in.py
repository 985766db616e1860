import click

from server.cli._home import in_home
from server.settings import current_settings
from server.web.running import running_port
from server.web.security.owner import sign_in_link


@click.command()
@click.option("--port", type=click.IntRange(1, 65535), help="Default: the running server's.")
@in_home
def command(port: int | None) -> None:
    """Print a new link that signs a browser in as the owner. It works once."""
    settings = current_settings()
    port = port or running_port(settings)
    click.echo(sign_in_link(port or settings.port, "/admin"))
    if not port:
        click.echo("The server is not running. Start it first: factlight serve", err=True)
