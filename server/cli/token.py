import click

from server.cli._home import in_home
from server.cli._output import print_table, when
from server.web.security import tokens
from server.web.security.tokens import ROLES, Role


@click.group()
def command() -> None:
    """Create, list and revoke tokens."""


@command.command()
@click.option("--role", type=click.Choice(ROLES), required=True)
@click.option("--name", help="Whose it is; shown beside the labels that it sets.")
@in_home
def create(role: Role, name: str | None) -> None:
    """Print a new token. It is not shown again."""
    click.echo(tokens.create(role, (name or role).encode(errors="replace").decode()))


@command.command("list")
@in_home
def list_tokens() -> None:
    """List the tokens, without their secrets."""
    rows = [(t.id, t.name, t.role, when(t.created_at), when(t.revoked_at)) for t in tokens.all_tokens()]
    print_table(("Id", "Name", "Role", "Created", "Revoked"), rows)


@command.command()
@click.argument("token_id", metavar="ID", type=click.IntRange(1, 2**31 - 1))
@in_home
def revoke(token_id: int) -> None:
    """Revoke a token and the browser sessions made with it."""
    tokens.revoke(token_id)
    click.echo(f"Token {token_id} is revoked.")
