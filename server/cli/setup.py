import subprocess
import sys
import webbrowser
from time import sleep

import click

from ml.support.errors import InputError
from server.cli._home import in_home
from server.cli._output import plain
from server.cli._progress import run_job
from server.settings import current_settings
from server.setup import entries, extension
from server.setup.steps import STEPS, Fetch, Step
from server.web.listening import answers

_START_SECONDS = 15


@click.command()
@click.option("--yes", is_flag=True, help="Ask nothing. Watch stays off, unless --only names it.")
@click.option(
    "--only", multiple=True, type=click.Choice([step.name for step in STEPS]), help="Do just this step."
)
@click.option("--remove", is_flag=True, help="Undo the login and menu entries. The data stays.")
@in_home
def command(yes: bool, only: tuple[str, ...], remove: bool) -> None:
    """Fetch ratings and fact-checks, start at login, and set up the browser extension."""
    settings = current_settings()
    if remove:
        removed = entries.remove(settings)
        click.echo(f"Removed {' and '.join(removed)}." if removed else "There was no login or menu entry.")
        click.echo(f"Your data is still in {settings.home}.")
        return
    failed = []
    for step in (step for step in STEPS if not only or step.name in only):
        click.secho(f"\n{step.title}", bold=True)
        try:
            _offer(step, yes, default=bool(step.missing or only))
        except (InputError, OSError) as error:
            failed.append(step.name)
            click.secho(f"This step failed. {plain(error)}", fg="red")
    if not only:
        running = f"Factlight is running at http://127.0.0.1:{settings.port}"
        click.echo(
            f"\n{running if answers(settings.port) else 'To start Factlight now, run: factlight serve'}"
        )
    if failed:
        raise InputError(f"To try again, run: factlight setup --only {' --only '.join(failed)}")


def _offer(step: Step, yes: bool, default: bool) -> None:
    if step.is_done():
        click.echo("It is set up already.")
    else:
        click.echo(click.wrap_text(step.about(), preserve_paragraphs=True))
        if not (default if yes else click.confirm("Do this?", default)):
            click.echo(f"Left off. To do it later, run: factlight setup --only {step.name}")
            return
        done = step.run()
        if isinstance(done, Fetch):
            done = run_job("fetch_evidence", {"names": done.names}).message
        click.echo(plain(done))
        if step.name == "autostart" and entries.login_entry(current_settings()).starts_at_once:
            _comes_up(current_settings().port)  # or the next step would start a second server
    if step.name == "extension" and not extension.connected_version(current_settings().home):
        _show_browser_steps()


def _show_browser_steps() -> None:
    settings = current_settings()
    address = f"http://127.0.0.1:{settings.port}/setup#extension"
    click.echo(f"The steps for your browser are at {address}, while the server runs.")
    if not sys.stdin.isatty():
        return
    if not answers(settings.port):
        click.echo("Starting the server in the background, to show them.")
        nowhere = subprocess.DEVNULL
        command = entries.server_command(settings)
        subprocess.Popen(command, stdin=nowhere, stdout=nowhere, stderr=nowhere, start_new_session=True)
    if _comes_up(settings.port):
        webbrowser.open(address)


def _comes_up(port: int) -> bool:
    for _ in range(_START_SECONDS):
        if answers(port):
            return True
        sleep(1)
    return False
