import logging
import platform
from collections.abc import Iterator
from functools import partial
from importlib.metadata import version

import click
from flask import Flask

from ml.support.errors import InputError
from server import logs
from server.cli._output import plain
from server.doctor import installation
from server.doctor.checks import Check, Outcome, outcome_of
from server.doctor.configuration import without_secrets
from server.home import attach
from server.settings import SETTINGS_FILE, Settings

_COLOURS = {"ok": "green", "note": "yellow", "fault": "red"}


@click.command()
@click.option("--online", is_flag=True, help="Also make one small call to each outside service in use.")
@click.option("--paid", is_flag=True, help="Like --online, and ask X too, which costs about a cent.")
def command(online: bool, paid: bool) -> None:
    """Check this installation. It changes nothing, and its output holds no secret."""
    logs.configure(logging.CRITICAL)
    click.echo(f"Factlight {version('factlight')}, Python {platform.python_version()}, {platform.platform()}")
    try:
        settings = Settings.load()
        file, outcomes = settings.home / SETTINGS_FILE, _outcomes(settings, online or paid, paid)
    except (InputError, OSError) as error:
        file, outcomes = None, iter([Outcome("Settings", "fault", str(error))])
    faults = []
    for name, state, message in outcomes:
        said = plain(without_secrets(message, file))
        click.echo(f"{click.style(state.ljust(5), _COLOURS[state])}  {name}: {said}")
        faults += [name] if state == "fault" else []
    if faults:
        raise click.ClickException(f"Faults were found in: {', '.join(faults)}.")
    click.echo("No faults were found.")


def _outcomes(settings: Settings, online: bool, paid: bool) -> Iterator[Outcome]:
    yield outcome_of(Check("Data folder", partial(installation.data_folder, settings)))
    yield (database := outcome_of(Check("Database", partial(installation.database, settings))))
    yield from map(outcome_of, installation.without_database(settings))
    if database.state != "ok":
        yield Outcome("Other checks", "note", "They need a database that is up to date.")
        return
    with attach(settings, Flask("server")).app_context():
        yield from map(outcome_of, installation.with_database())
        if online:
            from server.doctor import services  # loads every client library

            yield from services.outcomes(paid)
