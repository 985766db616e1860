import click

from server.cli._home import in_home
from server.cli._progress import run_job


@click.command()
@in_home
def command() -> None:
    """Train on the stored labels, and activate the model if it passes."""
    result = run_job("retrain", single="retrain").result or {}
    if not result["accepted"]:
        raise click.ClickException(str(result["reason"]))
    click.echo(f"{result['reason']}\nVersion {result['version']} is active.")
