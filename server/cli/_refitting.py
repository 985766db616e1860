"""Refitting an outdated model for a user who runs no server, and so no worker."""

import click

from ml.support.errors import InputError
from server.retraining import refitting


def refit_if_outdated() -> None:
    """Says what it does on stderr. However it ends, the command can go on."""
    if notice := refitting.notice():
        click.echo(notice, err=True)
    if not refitting.is_needed():
        return
    from server.cli._progress import run_job

    try:
        result = run_job("retrain", single="retrain").result or {}
    except InputError as error:
        click.echo(f"Retraining stopped: {error}", err=True)
    else:
        now = f"Version {result['version']} is active." if result["accepted"] else "The shipped model stays."
        click.echo(f"{result['reason']} {now}", err=True)
